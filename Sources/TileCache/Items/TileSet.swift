import Geo
import HTTPMessages
import Loading
import TileSources
import Timelines

/// A source's tiles at one frame and density, with how they are named, asked for and decoded.
final class TileSet: Sendable {
    struct Tile: CacheItem {
        let set: TileSet
        let address: TileAddress

        var terms: CacheTerms { self.set.terms }
        var memoryKey: MemoryKey { .tile(set.memoryID, address) }
        var failureWhenAbsent: LoadFailure? { self.set.definition.isSparse ? nil : .absent }

        var storageKey: StorageKey {
            StorageKey(source: terms.cacheID, item: ShortHash(of: set.identity + [address.description]))
        }

        func load(conditions: Headers, completion: @escaping @Sendable (Result<LoadReply, LoadFailure>) -> Void) {
            let request = TileRequest(
                address: address, density: set.density, frame: set.frame, conditions: conditions,
                timeout: terms.policy.timeout)
            set.definition.source.load(request, completion: completion)
        }

        func decode(_ bytes: [UInt8], headers: Headers) throws(LoadFailure) -> any CacheContent {
            try set.decoder.decode(bytes, at: address)
        }
    }

    let definition: SourceDefinition
    let terms: CacheTerms
    let frame: Frame?
    private let decoder: any TileDecoder
    private let density: Int
    /// All that decides a tile's bytes but its address.
    private let identity: [String]
    private let memoryID: ShortHash

    init(_ definition: SourceDefinition, decoder: any TileDecoder, frame: Frame?, density: Int) {
        self.definition = definition
        self.decoder = decoder
        self.frame = frame
        self.density = density
        terms = CacheTerms(definition, frame: frame)
        identity = [
            definition.source.fingerprint, definition.isSparse ? "sparse" : "full", frame?.token ?? "",
            frame?.revision ?? "", String(density),
        ]
        memoryID = ShortHash(of: identity + [decoder.identity, terms.policy.caching.rawValue])
    }

    private init(_ other: TileSet, edition: String) {
        definition = other.definition
        decoder = other.decoder
        frame = other.frame
        density = other.density
        identity = other.identity
        memoryID = other.memoryID
        var terms = other.terms
        terms.edition = edition
        self.terms = terms
    }

    /// The same tiles, of which only those of an edition will do.
    func of(edition: String?) -> TileSet { edition.map { TileSet(self, edition: $0) } ?? self }

    /// The same tiles, of which an absent one is only empty.
    var asSparse: TileSet {
        var sparse = definition
        sparse.isSparse = true
        return TileSet(sparse, decoder: decoder, frame: frame, density: density)
    }

    subscript(address: TileAddress) -> Tile { Tile(set: self, address: address) }

    func covers(_ address: TileAddress) -> Bool {
        definition.zoomRange.contains(address.z) && definition.bounds?.intersects(address) ?? true
    }
}
