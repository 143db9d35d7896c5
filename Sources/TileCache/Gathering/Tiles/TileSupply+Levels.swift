import Geo
import Loading
import TileSources

extension TileSupply {
    /// Gathers the tiles, or those of the levels that the source has in their place.
    func firstStep(for addresses: [TileAddress]) -> TileStep {
        guard let levels = set.definition.levels(of: set.frame) else {
            return gather(addresses) { answer in
                guard set.definition.isLastLevelAssumed else { return .done(answer) }
                if set.definition.isSparse { return LastLevelSearch.step(after: answer, from: self) }
                // An opaque source's parents are fetched as stand-ins anyway.
                return set.definition.isOpaque ? .done(answer) : step(afterFull: answer, of: addresses)
            }
        }
        if levels.isEmpty || addresses.allSatisfy({ levels.contains($0.z) }) {
            return gather(addresses) { .done($0) }
        }
        // The frames of a loop share one layout, though one may lack a level that the others have.
        func origin(of address: TileAddress) -> TileAddress? {
            levels.last { $0 <= address.z }.map(address.ancestor)
        }
        return gather(Array(Set(addresses.compactMap(origin)))) { found in
            var answer = GatheredEntries(lifetime: found.lifetime)
            answer.fill(addresses, from: found, origin: origin)
            return .done(answer)
        }
    }

    /// Where every tile should exist and none does, the view may be past the last level. The search reads the source
    /// as a sparse one, and counts only if it finds something for every tile.
    private func step(afterFull answer: GatheredEntries, of addresses: [TileAddress]) -> TileStep {
        let failedCount = answer.missingCount + answer.standInCount
        if failedCount == 0 { return LastLevelSearch.step(after: answer, from: self) }
        guard failedCount == addresses.count, answer.reason == LoadFailure.absent.reason else { return .done(answer) }
        var empty = GatheredEntries(lifetime: .infinity)
        empty.tiles = answer.tiles.mapValues { _ in .empty }
        let search = LastLevelSearch.step(
            after: empty, from: TileSupply(cache: cache, deadline: deadline, set: set.asSparse))
        return search.map { found in
            found.missingCount > 0 || found.tiles.values.contains { $0.isEmpty } ? answer : found
        }
    }
}
