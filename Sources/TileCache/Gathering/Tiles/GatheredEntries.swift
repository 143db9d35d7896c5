/// A demand's tiles as the cache holds them. They get their type only at the end, since generic code that is called
/// from another module looks up its types at every step.
typealias GatheredEntries = GatheredTiles<CacheEntry>

extension GatheredTiles {
    init(_ entries: GatheredEntries) {
        self.init(
            tiles: entries.tiles.mapValues(GatheredTile.init), lifetime: entries.lifetime,
            staleCount: entries.staleCount, standInCount: entries.standInCount, missingCount: entries.missingCount,
            reason: entries.reason, substitutes: entries.substitutes, doubt: entries.doubt)
    }
}

extension GatheredTile {
    /// A decoder's identity is part of an entry's key, so no entry holds content of another type.
    fileprivate init(_ tile: GatheredTile<CacheEntry>) {
        switch tile {
        case .exact(let entry):
            self = if let content = entry.content as? Content { .exact(content) } else { .empty }
        case .ancestor(let address, let entry):
            self = if let content = entry.content as? Content { .ancestor(address, content) } else { .missing }
        case .children(let entries): self = .children(entries.map { $0?.content as? Content })
        case .empty: self = .empty
        case .missing: self = .missing
        }
    }
}
