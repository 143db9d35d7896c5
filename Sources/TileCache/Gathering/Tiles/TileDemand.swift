import Geo
import Loading
import TileSources
import Timelines

/// The tiles that one layer of a map needs.
package struct TileDemand<Content: CacheContent>: Need, Sendable {
    package var source: SourceDefinition
    package var decoder: any TileDecoder<Content>
    package var frame: Frame?
    package var density: Int
    /// Distinct, valid and inside the source's bounds.
    package var addresses: [TileAddress]

    package init(
        source: SourceDefinition, decoder: any TileDecoder<Content>, frame: Frame?, density: Int,
        addresses: [TileAddress]
    ) {
        self.source = source
        self.decoder = decoder
        self.frame = frame
        self.density = density
        self.addresses = addresses
    }

    package func start(in gathering: Gathering) -> () -> GatheredTiles<Content> {
        let set = TileSet(source, decoder: decoder, frame: frame, density: density)
        let supply = TileSupply(cache: gathering.cache, deadline: gathering.deadline, set: set)
        let rounds = TileRounds(from: supply.firstStep(for: addresses), terms: set.terms, in: gathering)
        gathering.add(rounds)
        return { GatheredTiles(rounds.finish()) }
    }
}
