import Geo
import Looks
import Raster
import Scene
import Style
import Support
import TileCache
import TileSources
import Timelines

/// A scene whose names have become things. Its feeds, files, icons and lists of frames are at hand.
package struct ResolvedScene {
    /// Where a layer's data is, and how it is drawn.
    struct Source {
        /// Tells it from another layer of the same source.
        let id: Int
        @Boxed var definition: SourceDefinition
        @Boxed private(set) var look: Look
        /// The layer's own time, in place of the scene's.
        var time: MapTime?
        @Boxed var options = FieldOptions()
        /// The layer's own, and what it does to the source's colours, for the panels.
        var ownTitle: String?
        var alpha = 1.0
        var blend = BlendMode.normal
        var filter = ColorFilter()
        /// Of a grid: its key in a feature's `values`.
        var valuesName: String?
        /// Of a grid, once the scene's frames are chosen.
        var fields: ShownFields?
        /// The source that says what its precipitation falls as.
        var typeSourceID: Int?

        var name: String { definition.name }
        /// What annotations and templates call it.
        var label: String { options.name ?? name }
        var isDrawn: Bool { fieldSource == nil || options.drawing != .nothing }
        var legend: Legend? { isDrawn ? fields.map { $0.legend(of: self) } ?? look.legend : nil }
    }

    /// One of the scene's layers.
    struct Entry {
        indirect enum Content {
            case overlay(Source, Overlay)
            case guide(GuideLayer.Kind)
            case shape(Shape, [StyledFeature])

            var isShape: Bool { if case .shape = self { true } else { false } }
        }

        @Boxed private(set) var layer: Layer
        var content: Content
    }

    @Boxed private(set) var scene: Scene
    private(set) var base: Source?
    private(set) var labels: Source?
    @Boxed private(set) var mapLibre: ResolvedStyle?
    @Boxed private(set) var terrain: ResolvedTerrain?
    /// In the scene's order, without the shapes that have nothing to draw.
    var entries: [Entry] = []
    /// The overlays' in the scene's order, then the base, its labels and its style's own.
    private(set) var sources: [Source]
    /// One reading of each source's list, so that an image keeps its frames even if new ones arrive meanwhile.
    let frameLists: [String: GatheredResource<FrameList>]
    private(set) var markers: [MarkerArt] = []
    @Boxed private(set) var theme = Theme.light
    /// What the map's colours lie on, where that is one colour.
    private(set) var groundColor: Color?
    /// Whether some shape has a key.
    private(set) var hasKey = false
    var selections = Selections()
    @Boxed package internal(set) var annotations: Annotations

    package init(_ valid: ValidScene, in context: RenderContext) throws {
        let catalog = context.settings.catalog
        var count = 0
        func source(_ definition: SourceDefinition) -> Source {
            count += 1
            return Source(id: count, definition: definition, look: catalog.look(of: definition))
        }
        _scene = valid.$scene
        let namedShapes = try context.settings.namedShapes(in: valid.scene)
        let map = try context.settings.map(for: valid.scene)
        var overlays = try Self.overlaySources(of: valid.scene, in: catalog, makeSource: source)

        var notes = valid.annotations
        let elevation = catalog.terrainSource(of: valid.scene, noting: &notes)
        annotations = notes
        var named = overlays.values.map(\.definition)
        if let map { named += map.sources }
        if let elevation { named.append(elevation) }
        let timed = named.filter { $0.timeline != nil }
        let gathering = context.makeResourceGathering()
        let lists = timed.compactMap(FrameListResource.init).start(in: gathering)
        let documents = namedShapes.map(\.document).start(in: gathering)
        let descriptions = DescribedSources.Descriptions(of: named).start(in: gathering)
        let styleReading = map?.document?.start(in: gathering)
        try context.wait(for: gathering)
        frameLists = Dictionary(zip(timed.map(\.name), lists())) { first, _ in first }

        let described = descriptions()
        for (index, overlay) in overlays where overlay.definition.abilities.described != nil {
            if let definition = described[overlay.definition] {
                overlays[index]?.definition = definition
            } else {
                overlays[index] = nil
            }
        }
        let basemap = try ResolvedBasemap(
            map, style: styleReading?(), described: described, scene: valid.scene, in: context)
        base = basemap.base.map(source)
        labels = basemap.labels.map(source)
        mapLibre = basemap.mapLibre
        sources = overlays.sorted { $0.key < $1.key }.map(\.value) + [base, labels].compactMap(\.self)
        sources += basemap.styleSources.map(source)
        let heights = elevation.flatMap { described[$0] }
        terrain = ResolvedTerrain(of: valid.scene, named: heights, style: mapLibre)
        if let heights { sources.append(Source(id: count + 1, definition: heights, look: Look())) }
        annotations.add(described.lacks.annotations)
        annotations.add(basemap.annotations)

        let ofStyle = base == nil || base?.definition.content == .features ? mapLibre?.groundColor : nil
        groundColor = map == nil && scene.background.alpha == 255 ? scene.background : ofStyle
        let isDark = base?.look.isDark == true || ofStyle?.isDark == true
        theme = context.settings.themes.theme(for: valid.scene, onDarkBase: isDark, noting: &annotations)
        try nameFields()
        for (index, overlay) in overlays where overlay.fieldSource != nil {
            overlays[index] = sources.first { $0.id == overlay.id }
        }

        var shapes = ShapeResolver(
            $scene, readings: Array(zip(namedShapes, documents())), theme: theme,
            fields: sources.compactMap(\.valuesName), hasTerrain: terrain != nil, context: context)
        for (index, layer) in scene.layers.enumerated() {
            var content: Entry.Content?
            switch layer.content {
            case .shape(let shape):
                content = try shapes.features(of: shape, alpha: layer.alpha).map { .shape(shape, $0) }
            case .overlay(let overlay):
                content =
                    overlays[index].map { .overlay($0, overlay) }
                    ?? catalog.guide(named: overlay.source).map { .guide($0) }
            }
            guard let content else { continue }
            entries.append(Entry(layer: layer.placed(in: mapLibre?.style, noting: &annotations), content: content))
        }
        try shapes.requireSomethingToShow()
        hasKey = shapes.hasKey
        annotations.add(shapes.annotations)
        if !shapes.markers.isEmpty { try add(shapes.markers, in: context) }
        annotations.add(IgnoredOptions(in: self).annotations)
    }

    /// A feature can name its icon, so icons come after feeds.
    private mutating func add(_ resolved: [ResolvedMarker], in context: RenderContext) throws {
        let icons = try Icons(resolved.compactMap(\.marker.style.icon), scale: scene.scale, in: context)
        let symbols = PinSymbols(of: resolved.map(\.marker.style), in: mapLibre)
        markers = resolved.map { [theme, scale = scene.scale] in
            MarkerArt(
                $0, look: icons[$0.marker.style.icon], symbol: symbols[$0.marker.style], theme: theme, scale: scale)
        }
        annotations.add(icons.annotations)
        annotations.add(symbols.annotations)
    }

    /// By the index of their layers. A grid that only gives the types of precipitation comes after all layers.
    private static func overlaySources(of scene: Scene, in catalog: Catalog, makeSource: (SourceDefinition) -> Source)
        throws(RenderError) -> [Int: Source]
    {
        var overlays: [Int: Source] = [:]
        for (index, layer) in scene.layers.enumerated() {
            guard case .overlay(let overlay) = layer.content, catalog.guide(named: overlay.source) == nil else {
                continue
            }
            var source = makeSource(try catalog.source(named: overlay.source, parameter: "overlay"))
            source.time = overlay.time
            source.ownTitle = overlay.title
            source.alpha = layer.alpha
            source.blend = layer.blend
            source.filter = overlay.filter

            let isGrid = source.fieldSource != nil
            if !isGrid, let statistic = overlay.field.period?.statistic.rawValue {
                // One picture in its place would be another map than was asked for.
                let name = Spelling.quoted(overlay.source)
                throw RenderError.invalid("overlay", "\(statistic) needs a grid of numbers, but \(name) has pictures.")
            }
            let hasHeightContours = overlay.field.drawing == .contours && source.definition.elevation != nil
            if isGrid || hasHeightContours { source.options = overlay.field }

            if isGrid, overlay.field.drawing == .fill, let name = overlay.field.typeSource {
                var types = makeSource(try catalog.typeSource(named: name))
                types.time = overlay.time
                types.options.drawing = .nothing
                types.options.run = overlay.field.run
                source.typeSourceID = types.id
                overlays[scene.layers.count + index] = types
            }
            overlays[index] = source
        }
        return overlays
    }

    /// Layers that show the same numbers share a name. Of those that do not, the later gets a number.
    private mutating func nameFields() throws(RenderError) {
        var named: [String: Source] = [:]
        var names: [Int: String] = [:]
        let grids = sources.filter { $0.fieldSource != nil }
        guard !grids.isEmpty else { return }
        for source in grids.filter({ $0.options.name != nil }) + grids.filter({ $0.options.name == nil }) {
            var name = source.label
            var number = 1
            while let other = named[name], !other.showsSameNumbers(as: source) {
                guard source.options.name == nil else {
                    throw .invalid("overlay", "Two overlays with different numbers have as:\(name); rename one.")
                }
                number += 1
                name = "\(source.label)-\(number)"
            }
            named[name] = source
            names[source.id] = name
        }
        updateSources { $0.valuesName = names[$0.id] }
    }

    mutating func updateSources(_ update: (inout Source) -> Void) {
        for index in sources.indices { update(&sources[index]) }
        let sources = sources
        func updated(_ source: Source) -> Source { sources.first { $0.id == source.id } ?? source }
        base = base.map(updated)
        labels = labels.map(updated)
        if mapLibre != nil {
            let definitions = sources.map(\.definition)
            mapLibre?.adopt(definitions)
        }
        for index in entries.indices {
            guard case .overlay(let source, let overlay) = entries[index].content else { continue }
            entries[index].content = .overlay(updated(source), overlay)
        }
    }

    var remoteSources: Set<String> { Set(sources.compactMap { $0.definition.isRemote ? $0.name : nil }) }

    /// What a camera without a fixed view frames.
    /// - Parameter withAreas: Whether the extents of named places count, though nothing is drawn there.
    func fitContent(withAreas: Bool = true, checkpoint: any Checkpoint) throws(Interruption) -> FitContent {
        var content = FitContent(reachesPoles: scene.camera.projection.kind != .mercator)
        for case .shape(_, let features) in entries.map(\.content) {
            for feature in features {
                content.add(
                    content.reachesPoles ? feature.geometryToPoles : feature.geometry, lineWidth: feature.paint.breadth)
            }
        }
        for marker in markers {
            try checkpoint.check()
            content.add(marker.coordinate, reach: marker.reach(in: scene, theme: theme))
        }
        selections.add(to: &content, scale: scene.scale)
        for coordinate in scene.camera.visible { content.add(coordinate) }
        for area in scene.camera.visibleAreas where withAreas {
            content.add(WorldGeometry(lines: [area.worldRect.corners]), lineWidth: 0)
        }
        return content
    }
}

extension ResolvedScene.Source {
    fileprivate func showsSameNumbers(as other: Self) -> Bool {
        name == other.name && time == other.time && options.period == other.options.period
            && options.run == other.options.run && options.ramp == other.options.ramp
    }
}
