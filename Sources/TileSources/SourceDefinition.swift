import Geo
import Loading
import Raster
import Timelines

/// A named source: where its data is, what it covers and how it may be asked.
public struct SourceDefinition: Sendable {
    public var name: String
    public var source: any TileSource { didSet { abilities = SourceAbilities(of: source) } }
    public var zoomRange = 0...19
    /// A tile's side in pixels at density 1.
    public var tileSize = 256
    /// The highest density that the source has.
    public var maxScale = 1
    /// No tile outside it is fetched or drawn.
    public var bounds: BoundingBox?
    /// Whether it hides what is beneath it.
    public var isOpaque = false
    /// Whether an absent tile is simply empty.
    public var isSparse = true
    public var attribution: String?
    package private(set) var abilities: SourceAbilities
    /// The parts of `bounds` that have data, where that is not all of it.
    package var regions: [BoundingBox] = []
    package var content = TileFormat.picture
    package var policy = SourcePolicy()
    /// Nil for a source that does not change with time.
    package var timeline: Timeline?
    /// Set where the pictures encode heights.
    package var elevation: ElevationEncoding?
    /// The layers that an archive of vector tiles says it has.
    package var vectorLayers: [String] = []
    /// Set where the address of its tiles may change: it names their folder and their limits in the cache.
    package var origin: String?
    /// The levels that the configuration allows, whatever the source holds.
    package var levelLimits = TileAddress.zoomRange
    /// Whether the source may end before `zoomRange` does.
    package var isLastLevelAssumed = false
    /// What surveys found for one map, by each frame's token.
    var foundLevels: [String: [Int]] = [:]
    /// Whether it has tiles, but none within `levelLimits`.
    package internal(set) var hasOnlyExcludedLevels = false
    package internal(set) var boundsFault: BoundsFault?

    /// Whether it has vector tiles, or may turn out to once its description is read.
    package var mayHaveFeatures: Bool { content == .features || abilities.described != nil }

    public init(name: String, source: any TileSource) {
        self.name = name
        self.source = source
        abilities = SourceAbilities(of: source)
    }
}
