import Fields
import Geo
import Scene
import Support

/// Makes a scene's layers. From here on, a layer is known only as a `MapLayer`.
struct LayerFactory {
    private(set) var annotations = Annotations()

    let framed: FramedScene
    let context: RenderContext
    let buildings = BuildingCover()
    /// The work that shapes and markers may still cost. It is spent as they are made, since making them costs too.
    private var vectorAllowance: Double

    var resolved: ResolvedScene { _read { yield framed.resolved } }
    var viewport: Viewport { framed.viewport }

    init(_ framed: FramedScene, context: RenderContext) {
        self.framed = framed
        self.context = context
        vectorAllowance = Double(context.limits.work)
    }

    /// Within each pass, they come from the bottom up.
    mutating func makeLayers() throws -> [any MapLayer] {
        for source in resolved.sources { annotations.addFaults(of: source.definition, in: viewport) }
        annotations.add(framed.annotations)
        var layers: [any MapLayer] = []
        if let base = resolved.base, base.definition.content != .features {
            layers += try raster(base, RasterOptions(.base, pass: .ground, isMuted: framed.scene.emphasis == .muted))
        }

        let below = entries(at: .belowLabels)
        let lastRaster = below.lastIndex(where: isVisibleRaster)
        if let style = resolved.mapLibre {
            layers += try self.layers(of: style, hasLayers: !below.isEmpty, hasWeather: lastRaster != nil)
        }
        layers += try outlinesOverCover()

        // Buildings have their own light.
        let firstSolid = layers.firstIndex { $0 is ExtrusionLayer } ?? layers.endIndex
        layers.insert(contentsOf: terrainShading(), at: firstSolid)
        if let surroundings = SurroundingsLayer(framed) { layers.append(surroundings) }
        let outlineIndex = lastRaster.map { $0 + 1 } ?? 0
        layers += try self.layers(of: below[..<outlineIndex], pass: .belowOutlines)
        layers += try self.layers(of: below[outlineIndex...], pass: .belowLabels)
        layers += try selectionLayers()
        annotations.add(resolved.selections.annotations)
        if let labels = resolved.labels, labels.definition.content != .features {
            layers += try raster(labels, RasterOptions(.labels, pass: .labels))
        }
        layers += try self.layers(of: entries(at: .aboveLabels)[...], pass: .aboveLabels)

        layers += try markers()
        guard !context.measures else { return layers + (try valuesLayers(for: layers.flatMap(\.subjects))) }
        let quoting = layers.flatMap(\.captions).filter { $0.isInView && !$0.text.fields.isEmpty }
        return layers + (try valuesLayers(for: quoting.map(\.subject), only: Set(quoting.flatMap(\.text.fields))))
    }

    private func markers() throws(RenderError) -> [any MapLayer] {
        guard !resolved.markers.isEmpty else { return [] }
        let markers = MarkerLayer(resolved.markers, viewport: viewport)
        guard markers.cost.vectorWork <= vectorAllowance else {
            throw .invalid(
                "marker", "The markers would take too long to draw at this size; use fewer or smaller ones.")
        }
        return [markers]
    }

    /// One for each field, whether or not the view is one in which it is drawn.
    private func valuesLayers(for subjects: [Subject], only wanted: Set<String>? = nil) throws -> [any MapLayer] {
        guard !subjects.isEmpty else { return [] }
        let count = subjects.count * Set(resolved.sources.compactMap(\.valuesName)).count
        guard count <= ValuesLayer.mostValues else {
            let sizes = "Features × fields is \(count); the limit for a description is \(ValuesLayer.mostValues)"
            throw RenderError(.invalid, "\(sizes). Use fewer.")
        }
        var allowance = ValuesLayer.Allowance()
        var names = Set(resolved.sources.compactMap(\.valuesName).filter { wanted?.contains($0) == false })
        return try resolved.sources.compactMap { source in
            guard let name = source.valuesName, let fields = source.fields, names.insert(name).inserted else {
                return nil
            }
            return try ValuesLayer(
                fields.frames[0], nowcast: fields.nowcast, of: source, named: name, subjects: subjects,
                allowance: &allowance, checkpoint: context.turn)
        }
    }

    /// The sort is stable, so equal layers keep the scene's order.
    private func entries(at level: Layer.Level) -> [ResolvedScene.Entry] {
        let unplaced = resolved.entries.filter { $0.layer.before == nil || resolved.mapLibre == nil }
        return unplaced.filter { $0.layer.level == level }.sorted { $0.layer.z < $1.layer.z }
    }

    /// Those that stand just under a layer of the style.
    func entries(before id: String) -> [ResolvedScene.Entry] {
        resolved.entries.filter { $0.layer.before == id }.sorted { $0.layer.z < $1.layer.z }
    }

    private func isVisibleRaster(_ entry: ResolvedScene.Entry) -> Bool {
        guard case .overlay(let source, _) = entry.content else { return false }
        return source.isDrawn && !source.isChart && TileLayout.reaches(source.definition, viewport)
    }

    mutating func layers(of entries: ArraySlice<ResolvedScene.Entry>, pass: Pass) throws -> [any MapLayer] {
        guard !entries.isEmpty else { return [] }
        var layers: [any MapLayer] = []
        // Neighbouring shapes may share a picture.
        var shapes: [ProjectedShape] = []
        func endShapes() {
            // Seen from straight above, nothing is behind a building.
            let isOnGround = viewport.pitch > 0 && (pass == .belowOutlines || pass == .belowLabels)
            layers += ShapeLayer.layers(of: shapes, pass: pass, behind: isOnGround ? buildings : nil)
            shapes = []
        }
        for entry in entries {
            let layer = entry.layer
            switch entry.content {
            case .shape(let shape, let features):
                // A named shape may be a nation's worth, of which the view is the only choice.
                let isNamed = if case .named = shape.source { true } else { false }
                let reportsAll = context.measures && !isNamed && resolved.sources.contains { $0.fields != nil }
                shapes.append(
                    try ProjectedShape(
                        shape, features: features, layer: layer, viewport: viewport, allowance: vectorAllowance,
                        reportsAll: reportsAll, isTile: framed.scene.isTile,
                        checkpoint: context.turn))
                vectorAllowance -= shapes[shapes.count - 1].work
            case .guide(let kind):
                endShapes()
                layers.append(
                    GuideLayer(pass: pass, kind: kind, viewport: viewport, alpha: layer.alpha, blend: layer.blend))
            case .overlay(let source, let overlay):
                endShapes()
                let options = RasterOptions(overlay, in: layer, pass: pass, background: framed.scene.background)
                let shore = try overlay.mask.map { try Shore($0, on: framed, in: context) }
                layers += try self.overlay(source, options).map { part in shore.map { part.kept(to: $0) } ?? part }
            }
        }
        endShapes()
        return layers
    }

    private mutating func overlay(_ source: ResolvedScene.Source, _ options: RasterOptions) throws -> [any MapLayer] {
        guard source.definition.content != .features else {
            throw RenderError.invalid(
                "overlay", "\(Spelling.quoted(source.name)) is a vector basemap; use it as the base.")
        }
        return try raster(source, options)
    }

    /// None where the view is too far out for the source.
    private mutating func raster(_ source: ResolvedScene.Source, _ options: RasterOptions) throws -> [any MapLayer] {
        let definition = source.definition
        guard !source.isDrawn || TileLayout.reaches(definition, viewport) else {
            warnTooFarOut(for: source)
            return []
        }
        if let fields = source.fields { return try layers(of: source, fields: fields, options: options) }
        let frames = try framed.clock.frames(of: source)
        func layer<Painter: RasterPainter>(_ painter: Painter) -> [any MapLayer] {
            let layout = TileLayout(source: definition, viewport: viewport, rim: Painter.rim)
            return [RasterLayer(source: source, painter: painter, layout: layout, frames: frames, options: options)]
        }
        let side = TileLayout.tileSide(of: definition, in: viewport)
        let maxSide = context.limits.tileSide
        guard let elevation = definition.elevation else {
            return layer(
                PicturePainter(decoder: PictureDecoder(of: definition, side: side, maxSide: maxSide)))
        }
        let decoder = HeightDecoder(
            elevation: elevation, side: side, maxSide: maxSide, margin: definition.margin)
        if source.isChart { return contours(of: source, decoder: decoder, frames: frames, options: options) }
        guard let ramp = source.look.ramp else {
            return layer(HillshadePainter(decoder: decoder, exaggeration: source.look.exaggeration))
        }
        return layer(RampPainter(decoder: decoder, ramp: ramp, noData: source.look.noDataColor))
    }

    mutating func warnTooFarOut(for source: ResolvedScene.Source) {
        let first = source.definition.zoomRange.lowerBound
        annotations.degrade("\(source.name): not drawn, as it starts at zoom \(first)", isLasting: true)
        annotations.flags.append((source.name, "not shown at this zoom"))
    }
}
