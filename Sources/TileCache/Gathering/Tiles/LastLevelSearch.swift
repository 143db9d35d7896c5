import Geo

/// Tells a view that is past a sparse source's last level from one that is only empty, where nothing says which.
///
/// It looks for the nearest ancestors that exist. If they have no child at all, the source ends there, and they stand in.
struct LastLevelSearch {
    /// Something that was learnt, and when it lapses.
    private struct Note: CacheContent {
        let end: Double
        let byteCount = 0
    }

    /// Seconds for which a level counts as existing once a tile of it was seen.
    private static let levelMemory = 3600.0
    /// Seconds for which an empty view is not searched again, where its search could not be cached.
    private static let viewMemory = 60.0

    private let supply: TileSupply
    private var answer: GatheredEntries
    /// The tiles that may be past the last level.
    private let doubted: [TileAddress]
    /// Of all that the search has read.
    private var lifetime = Double.infinity

    static func step(after answer: GatheredEntries, from supply: TileSupply) -> TileStep {
        var deepest = supply.set.definition.zoomRange.lowerBound
        var deepestSeen: Int?
        for (address, tile) in answer.tiles where !tile.isEmpty {
            deepest = max(deepest, address.z)
            if tile.content != nil { deepestSeen = max(deepestSeen ?? 0, address.z) }
        }
        let search = Self(supply: supply, answer: answer, doubted: answer.tiles.keys.filter { $0.z > deepest })
        if let deepestSeen { search.note(search.key(ofLevel: deepestSeen), for: levelMemory) }
        guard let level = search.doubted.map(\.z).max(), !search.isNoted(search.key(ofLevel: level)),
            !search.isNoted(search.viewKey)
        else { return .done(answer) }
        return search.climb(from: level - 1, count: 1)
    }

    /// Asks for twice as many levels each time, since the last is mostly near and each round takes a server's time.
    private func climb(from start: Int, count: Int) -> TileStep {
        let lowest = supply.set.definition.zoomRange.lowerBound
        guard start >= lowest else { return leaveEmpty() }
        let levels = max(lowest, start - count + 1)...start
        return gather(levels.reversed().flatMap(ancestors)) { search, found in
            for level in levels.reversed() {
                let tiles = search.ancestors(at: level)
                let existing = tiles.filter { found.tiles[$0]?.content != nil }
                if !existing.isEmpty { return search.lookForChildren(of: existing, in: found) }
                if !tiles.allSatisfy({ found.tiles[$0]?.isEmpty == true }) { return search.giveUp(found.reason) }
            }
            return search.climb(from: levels.lowerBound - 1, count: 2 * count)
        }
    }

    private func lookForChildren(of parents: [TileAddress], in found: GatheredEntries) -> TileStep {
        let level = parents[0].z
        if isNoted(key(ofLevel: level + 1)) { return leaveEmpty() }
        // Those above the view are known to be absent.
        let known = Set(ancestors(at: level + 1))
        let others = parents.flatMap(\.children).filter { !known.contains($0) && supply.set.covers($0) }
        return gather(others) { search, children in
            if children.tiles.values.contains(where: { $0.content != nil }) {
                search.note(search.key(ofLevel: level + 1), for: Self.levelMemory)
                return search.leaveEmpty()
            }
            var answer = search.answer
            answer.fill(search.doubted.filter { $0.z > level }, from: found) { $0.ancestor(at: level) }
            answer.lifetime = min(answer.lifetime, search.lifetime)
            return .done(answer)
        }
    }

    private func gather(
        _ addresses: [TileAddress], then sequel: @escaping (Self, GatheredEntries) -> TileStep
    ) -> TileStep {
        supply.gather(addresses) { found in
            var search = self
            if !addresses.isEmpty { search.lifetime = min(lifetime, found.lifetime) }
            return sequel(search, found)
        }
    }

    private func ancestors(at level: Int) -> [TileAddress] {
        Array(Set(doubted.lazy.filter { $0.z >= level }.map { $0.ancestor(at: level) }))
    }

    private func leaveEmpty() -> TileStep {
        if lifetime == 0 { note(viewKey, for: Self.viewMemory) }
        var answer = answer
        answer.lifetime = min(answer.lifetime, lifetime)
        return .done(answer)
    }

    private func giveUp(_ reason: String?) -> TileStep {
        var answer = answer
        // An offline cache holds only the levels that were seeded.
        if !supply.set.terms.isOffline { answer.doubt = reason }
        return .done(answer)
    }

    private func key(ofLevel level: Int) -> MemoryKey { .derived("level \(level) \(supply.set.definition.name)") }

    private var viewKey: MemoryKey {
        .derived("empty \(Set(doubted.map { supply.set[$0].memoryKey }).hashValue)")
    }

    private func isNoted(_ key: MemoryKey) -> Bool {
        guard let note = supply.cache.tiers.memory[key]?.content as? Note else { return false }
        return note.end > supply.cache.tiers.clock()
    }

    private func note(_ key: MemoryKey, for seconds: Double) {
        guard !isNoted(key) else { return }
        let note = Note(end: supply.cache.tiers.clock() + seconds)
        supply.cache.tiers.memory.store(CacheEntry(made: note), for: key)
    }
}
