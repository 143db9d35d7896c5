import Geo
import Settings

extension SourceDefinition {
    private typealias Kind = (key: String, define: @Sendable (Setting, SourceContext) throws -> SourceDefinition)

    /// The key that marks each kind of source. A kind reads its own keys and sets the defaults that it knows.
    private static let kinds: [Kind] = [
        ("url", TileLocation.definition),
        ("path", TileLocation.definition),
        ("wms", WMSSource.definition),
        ("grid", GridSource.definition),
    ]

    /// Reads one entry of the configuration's `sources`.
    /// - Parameter readOtherKeys: Reads the keys that say how the source is drawn. Any that it leaves are unknown.
    package init(
        name: String, setting: Setting, maxTileBytes: Int,
        readOtherKeys: (SourceDefinition, Section) throws -> Void = { _, _ in }
    ) throws {
        let (setting, presetKeys) = try Presets.applied(to: setting)
        self = try setting.section { section in
            for key in presetKeys { _ = section[key] }
            let context = SourceContext(name: name, section: section, maxTileBytes: maxTileBytes)
            var definition = try Self.ofKind(in: context)
            try definition.readGeometry(context)
            try definition.policy.read(section)
            if definition.source.isRemote { definition.policy.account = try context.account }
            try definition.readTime(context)
            if definition.content == .picture { definition.elevation = try section["elevation"]?.choice() }
            if definition.content == .features, definition.timeline != nil {
                throw setting.error("vector tiles cannot have time.")
            }
            definition.attribution = try section["attribution"]?.string() ?? definition.attribution
            if definition.attribution == "" { definition.attribution = nil }
            definition.isOpaque = try section["opaque"]?.bool() ?? definition.isOpaque
            definition.isSparse = try section["sparse"]?.bool() ?? definition.isSparseByDefault
            try readOtherKeys(definition, section)
            return definition
        }
    }

    /// A 404 from a server with frames usually means an unpublished one, which must not look like clear sky.
    private var isSparseByDefault: Bool { isSparse && !isOpaque && !(timeline != nil && source.isRemote) }

    private static func ofKind(in context: SourceContext) throws -> SourceDefinition {
        let given = kinds.compactMap { kind in context.section[kind.key].map { (kind: kind, setting: $0) } }
        guard let first = given.first else { throw context.section.missing(oneOf: kinds.map(\.key) + ["preset"]) }
        guard given.count == 1 else { throw given[1].setting.error("cannot be used with '\(first.kind.key)'.") }
        return try first.kind.define(first.setting, context)
    }

    private mutating func readGeometry(_ context: SourceContext) throws {
        let section = context.section
        let lowest = try section["min_zoom"]?.int(in: TileAddress.zoomRange)
        let highest = try section["max_zoom"]?.int(in: (lowest ?? 0)...TileAddress.zoomRange.upperBound)
        let top = highest ?? max(zoomRange.upperBound, lowest ?? 0)
        zoomRange = (lowest ?? min(zoomRange.lowerBound, top))...top
        levelLimits = (lowest ?? 0)...(highest ?? TileAddress.zoomRange.upperBound)
        isLastLevelAssumed = highest == nil && (source is HTTPTileSource || abilities.survey != nil)
        tileSize = try context.tileSize ?? tileSize
        maxScale = try section["max_scale"]?.int(in: 1...4) ?? maxScale
        if let setting = section["bounds"] { try readBounds(setting) }
    }
}
