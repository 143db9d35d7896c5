import Features
import Geo
import Raster
import Scene

/// Finds the options of a scene that the layer they are given to has no use for.
struct IgnoredOptions {
    private(set) var annotations = Annotations()

    init(in resolved: ResolvedScene) {
        checkBase(of: resolved)
        checkStyleChanges(of: resolved)
        for name in resolved.scene.undrawnSources {
            annotations.degrade("\(name): not drawn", isLasting: true)
            annotations.flags.append((name, "not drawn"))
        }
        for entry in resolved.entries {
            switch (entry.content, entry.layer.content) {
            case (.guide(let kind), .overlay(let overlay)):
                checkGuide(kind, overlay)
                checkField(overlay.field, of: kind.rawValue)
            case (.overlay(let source, let overlay), _):
                if source.time != nil, source.definition.timeline == nil {
                    ignore(["time"], of: source.name, because: "it has none")
                }
                if source.fieldSource == nil, !source.isChart {
                    checkField(overlay.field, of: source.name)
                } else {
                    checkChart(overlay, of: source)
                }
            case (.shape(let shape, _), _):
                checkDocument(of: shape, in: entry.layer)
            default:
                break
            }
        }
        if resolved.markers.contains(where: \.hidesLabel) {
            ignore(["label"], of: "marker", because: "a picture icon has no room for one")
        }
    }

    private mutating func checkBase(of resolved: ResolvedScene) {
        guard resolved.mapLibre == nil else { return }
        let scene = resolved.scene
        let base = resolved.base?.name ?? "base"
        let placed = [("buildings", scene.buildings != nil), ("before", scene.layers.contains { $0.before != nil })]
        ignore(Self.names(placed), of: base, because: "it is not drawn from a style")
        let given = [
            ("lang", scene.language != nil && !scene.isLanguageOptional), ("poi", scene.pointsOfInterest != .all),
        ]
        ignore(Self.names(given), of: base, because: "only a vector basemap's labels can change")
    }

    private mutating func checkStyleChanges(of resolved: ResolvedScene) {
        guard resolved.mapLibre == nil else { return }
        var names = Set(resolved.scene.styleChanges.map(\.parameter))
        if resolved.scene.layers.contains(where: { $0.wishedBefore != nil }) { names.insert("before_layer") }
        ignore(names.sorted(), of: resolved.base?.name ?? "base", because: "it has no MapLibre style")
    }

    private mutating func checkGuide(_ kind: GuideLayer.Kind, _ overlay: Overlay) {
        let filter = overlay.filter
        let given = [
            ("time", overlay.time != nil), ("resample", overlay.resampling != .smooth),
            ("saturation", filter.saturation != 1), ("brightness", filter.brightness != 1),
            ("contrast", filter.contrast != 1), ("blur", filter.blur != 0), ("mask", overlay.mask != nil),
        ]
        ignore(Self.names(given), of: kind.rawValue, because: "it is not made of tiles")
    }

    private mutating func checkField(_ options: FieldOptions, of layer: String) {
        let given = [
            ("draw", options.drawing != .fill), ("ramp", options.ramp != nil), ("range", options.span != nil),
            ("run", options.run != .latest), ("as", options.name != nil), ("interval", options.interval != nil),
            ("extremes", options.marksExtremes), ("color", options.color != nil), ("width", options.lineWidth != nil),
            ("spacing", options.spacing != nil), ("type", options.typeSource != nil),
        ]
        ignore(Self.names(given), of: layer, because: "it is not a grid of numbers")
    }

    private mutating func checkChart(_ overlay: Overlay, of source: ResolvedScene.Source) {
        let (options, drawing, filter) = (overlay.field, overlay.field.drawing, overlay.filter)
        let isWind = drawing == .barbs || drawing == .arrows
        let given = [
            ("interval", options.interval != nil && drawing != .contours && !options.marksExtremes),
            ("color", options.color != nil && !source.isChart),
            ("width", options.lineWidth != nil && drawing != .contours && !isWind),
            ("spacing", options.spacing != nil && drawing != .values && !isWind),
            ("type", options.typeSource != nil && drawing != .fill),
            ("mask", overlay.mask == .sea && drawing == .values),
            ("blur", filter.blur != 0 && source.isChart && drawing != .contours),
            ("saturation", filter.saturation != 1 && source.isChart),
            ("brightness", filter.brightness != 1 && source.isChart),
            ("contrast", filter.contrast != 1 && source.isChart),
        ]
        ignore(Self.names(given), of: source.name, because: "draw:\(drawing.rawValue) has no use for it")
    }

    /// A named shape is left alone: what a feed lacks today it may have tomorrow.
    private mutating func checkDocument(of shape: Shape, in layer: Layer) {
        guard case .features(let collection) = shape.source, !collection.features.isEmpty else { return }
        let geometries = collection.features.map(\.geometry)
        let hasAreas = geometries.contains { !$0.polygons.isEmpty || !$0.circles.isEmpty }
        if geometries.allSatisfy(\.points.isEmpty) {
            let marker = shape.markerStyle
            let given = [
                ("label", marker.label != nil), ("size", marker.size != nil), ("icon", marker.icon != nil),
                ("anchor", marker.anchor != nil), ("scale", marker.scale != 1), ("offset", marker.offset != .zero),
            ]
            ignore(Self.names(given), of: shape.parameter, because: "it has no points")
        }
        if !hasAreas, !shape.isInverted, shape.style.fill != nil {
            ignore(["fill"], of: shape.parameter, because: "it has no areas")
        }
        if !hasAreas, !shape.isInverted, geometries.allSatisfy(\.lines.isEmpty) {
            let style = shape.style
            let given = [
                ("width", style.width != nil), ("dash", style.dash != nil), ("halo", style.halo != nil),
                ("blend", layer.blend != .normal),
            ]
            ignore(Self.names(given), of: shape.parameter, because: "it has only points")
        }
    }

    private static func names(_ options: [(String, Bool)]) -> [String] {
        options.compactMap { name, isGiven in isGiven ? name : nil }
    }

    private mutating func ignore(_ options: [String], of layer: String, because reason: String) {
        guard !options.isEmpty else { return }
        annotations.warn("\(layer): ignored \(options.joined(separator: ", ")), as \(reason)")
    }
}
