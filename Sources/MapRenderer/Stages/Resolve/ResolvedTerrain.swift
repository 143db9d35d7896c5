import Scene
import Support
import TileSources

/// What raises a map's ground: the scene's terrain, or else its style's.
struct ResolvedTerrain {
    /// Among the scene's sources.
    let sourceName: String
    let exaggeration: Double
    let isShaded: Bool?

    /// Nil where the ground is flat.
    /// - Parameter named: The source that the scene names, if it can be used.
    init?(of scene: Scene, named: SourceDefinition?, style: ResolvedStyle?) {
        if let terrain = scene.terrain {
            guard let named else { return nil }
            sourceName = named.name
            exaggeration = terrain.exaggeration
            isShaded = terrain.isShaded
            return
        }
        // A tile must meet its neighbours, and so stays flat.
        guard !scene.isTile, scene.outputGrid == nil, let landscape = style?.style.landscape,
            let source = landscape.terrainSource.flatMap({ style?.sources[$0]?.definition })
        else { return nil }
        sourceName = source.name
        exaggeration = landscape.exaggeration
        isShaded = false
    }
}

extension Catalog {
    /// By name.
    var elevationSources: [SourceDefinition] {
        sources.values.filter { $0.elevation != nil }.sorted { $0.name < $1.name }
    }

    /// Nil where the scene names none, or one that has no heights, which is then noted.
    func terrainSource(of scene: Scene, noting annotations: inout Annotations) -> SourceDefinition? {
        guard let name = scene.terrain?.source, name.lowercased() != Terrain.flat.source else { return nil }
        let source = Self.find(name, in: sources)
        // Whether a described source has heights is only known later.
        if let source, source.elevation != nil || source.abilities.described != nil { return source }
        let known = elevationSources.map(\.name)
        let advice =
            known.isEmpty ? "Configure a source with 'elevation'." : Spelling.advice(for: name, among: known)
        annotations.degrade(
            "terrain: the ground is flat, as \(Spelling.quoted(name)) is no source of elevation. \(advice)",
            isLasting: true)
        annotations.flags.append(("terrain", "no heights"))
        return nil
    }
}

extension ResolvedScene {
    var terrainSource: Source? { terrain.flatMap { terrain in sources.last { $0.name == terrain.sourceName } } }
}
