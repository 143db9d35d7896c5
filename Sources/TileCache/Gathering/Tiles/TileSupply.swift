import Geo
import Support
import TileSources

/// Gathers tiles of one set, all of one edition where the source has editions.
struct TileSupply {
    /// A round may find that the cache holds two editions, and the next that the source has a third.
    private static let mostRounds = 3

    let cache: TileCache
    let deadline: Deadline
    let set: TileSet

    func gather(_ addresses: [TileAddress], then sequel: @escaping TileStep.Sequel) -> TileStep {
        guard let source = set.definition.abilities.editions, source.hasEditions else {
            return .gather(TileWait(addresses, of: set, cache: cache, deadline: deadline), then: sequel)
        }
        return gather(addresses, from: source, edition: source.edition, round: 1, then: sequel)
    }

    private func gather(
        _ addresses: [TileAddress], from source: any EditionedSource, edition: String?, round: Int,
        then sequel: @escaping TileStep.Sequel
    ) -> TileStep {
        let pin = EditionPin(edition)
        let wait = TileWait(addresses, of: set.of(edition: edition), cache: cache, deadline: deadline, pin: pin)
        return .gather(wait) { answer in
            guard pin.hasRefused, round < Self.mostRounds, !deadline.hasPassed else { return sequel(answer) }
            return gather(
                addresses, from: source, edition: source.edition ?? pin.edition, round: round + 1, then: sequel)
        }
    }
}
