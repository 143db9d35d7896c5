import Geo
import Support

/// Finds tiles of other zooms of the same frame, without asking a remote source.
final class StandInFinder {
    private let set: TileSet
    private let tiers: Tiers
    private let pin: EditionPin?
    /// After this only memory is searched, so that thousands of gaps cannot hold a request up.
    private let readingDeadline: Deadline
    /// What was found, or looked for in vain, outside memory.
    private var known: [TileAddress: CacheEntry?] = [:]

    init(set: TileSet, tiers: Tiers, deadline: Deadline, pin: EditionPin?) {
        self.pin = pin
        self.set = set
        self.tiers = tiers
        readingDeadline = Deadline(after: deadline.remaining + 0.5)
    }

    func offer(_ tile: CacheEntry, at address: TileAddress) {
        if tile.freshness.substituteTime == nil { known[address] = tile }
    }

    /// The nearest ancestor, or else all four children. Absent tiles alone never stand in: a source may lack a whole
    /// level, and that must not look like clear sky.
    ///
    /// - Parameter hasFailed: False for a tile that is merely late. A local source that is slow is not read further.
    func standIn(for address: TileAddress, hasFailed: Bool) -> (tile: GatheredTile<CacheEntry>, lifetime: Double)? {
        let (now, mayRead) = (tiers.clock(), set.terms.isRemote || hasFailed)
        let ancestors = sequence(first: address, next: \.parent).dropFirst().prefix(
            max(0, set.terms.policy.standInLevels))
        for ancestor in ancestors where set.covers(ancestor) {
            guard let tile = find(ancestor, mayRead: mayRead), tile.content != nil else { continue }
            return (.ancestor(ancestor, tile), tile.lifetime(under: set.terms, now: now))
        }
        var contents: [CacheEntry?] = []
        var lifetime = Double.infinity
        for child in address.children {
            guard set.covers(child) else {
                contents.append(nil)
                continue
            }
            guard let tile = find(child, mayRead: mayRead) else { return nil }
            contents.append(tile.content == nil ? nil : tile)
            lifetime = min(lifetime, tile.lifetime(under: set.terms, now: now))
        }
        return contents.contains { $0 != nil } ? (.children(contents), lifetime) : nil
    }

    private func find(_ address: TileAddress, mayRead: Bool) -> CacheEntry? {
        if let tile = known[address] ?? nil { return tile }
        let mayRead = mayRead && known[address] == nil && !readingDeadline.hasPassed
        var tile = tiers.memory[set[address].memoryKey]
        if mayRead, !set.terms.isRemote {
            tile = try? tiers.readLocal(set[address]).get()
        } else if mayRead, tile == nil {
            tile = tiers.stored(set[address]).flatMap { tiers.promote($0, of: set[address]) }
        }
        if tile?.standing(under: set.terms, now: tiers.clock()) == .unusable { tile = nil }
        if tile?.freshness.substituteTime != nil { tile = nil }
        if let found = tile, pin?.admits(found) == false { tile = nil }
        if mayRead { known[address] = .some(tile) }
        return tile
    }
}
