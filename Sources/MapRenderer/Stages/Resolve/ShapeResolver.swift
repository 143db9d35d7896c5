import Features
import Foundation
import Geo
import Scene
import Support
import TileCache

/// Picks and styles the features of a scene's shapes, turns their points into markers, and holds them to the limits.
struct ShapeResolver {
    typealias Reading = (shape: NamedShape, document: GatheredResource<FeatureSet>)

    /// What lies farther outside a fixed view than this, in pixels, cannot reach into it.
    private static let reach = 300.0
    private static let mostWarnings = 3
    /// Looking at a feature costs this fraction of drawing a point.
    private static let featuresPerPoint = 50

    /// The scene's own, then those of the shapes.
    private(set) var markers: [ResolvedMarker] = []
    /// Whether some shape has a key, though none of its features may be in view.
    private(set) var hasKey = false

    @Boxed private var scene: Scene
    private let readings: [Reading]
    private let context: RenderContext
    private let theme: Theme
    private var writer: CaptionWriter
    /// How many paths, polygons, circles and routes with a text there have been.
    private var plainOrdinal = 0
    /// Nil where the view is yet to be fitted.
    private let viewport: Viewport?
    private let inView: WorldRect?
    /// Alerts are drawn that have not ended by this time.
    private let moment: Date
    private var omissions: Omissions
    private var rows = RowLocator()
    /// Seconds until the next alert ends.
    private var lifetime = Double.infinity
    private var pointCount: Int
    private var warnings: [String] = []
    /// A feed's empty pick is no fault, so long as the map has something else to show.
    private var emptyPick: RenderError?

    init(
        _ shared: Boxed<Scene>, readings: [Reading], theme: Theme, fields: [String], hasTerrain: Bool,
        context: RenderContext
    ) {
        _scene = shared
        let scene = shared.wrappedValue
        self.readings = readings
        self.context = context
        omissions = Omissions(wording: scene.wording)
        self.theme = theme
        writer = CaptionWriter(wording: scene.wording, units: scene.units, fields: fields)
        pointCount = scene.markers.count + scene.camera.visible.count
        viewport = scene.camera.fixedViewport(for: scene)
        // Only named shapes are picked by the view.
        inView = (readings.isEmpty ? nil : viewport).map { view in
            // Terrain may bring anything up to the horizon into view.
            let horizon = ViewTransform.farthest * Double(2 * view.height + view.width) / view.worldSize
            return ViewClip(view, margin: Self.reach * scene.scale).extent.insetBy(hasTerrain ? -horizon : 0)
        }
        moment = min(.now, scene.time.date(now: .now))
        var ordinal = 0
        for marker in scene.markers {
            var resolved = ResolvedMarker(marker: marker)
            if let template = marker.text {
                ordinal += 1
                let properties = marker.style.label.map { ["label": $0] } ?? [:]
                let feature = Feature(id: marker.id, geometry: Geometry(), properties: properties)
                resolved.text = writer.text(
                    template, of: feature, title: marker.title ?? marker.place, ordinal: ordinal)
            }
            markers.append(resolved)
        }
    }

    var annotations: Annotations {
        var annotations = omissions.annotations
        annotations.add(rows.annotations)
        annotations.limitLifetime(to: lifetime)
        for warning in warnings + writer.warnings { annotations.warn(warning) }
        for (shape, document) in readings {
            annotations.credit(shape.attribution)
            annotations.limitLifetime(to: shape.lifetime)
            guard let fault = document.fault else { continue }
            let isMissing = document.value == nil
            annotations.degrade("\(shape.name): \(isMissing ? "missing" : "stale") (\(fault))")
            // No warning areas must not look like no warnings.
            annotations.flags.append((shape.name, isMissing ? "no data" : "out of date"))
        }
        return annotations
    }

    func requireSomethingToShow() throws(RenderError) {
        let hasPlace = scene.camera.center != nil || scene.camera.bounds != nil
        if let emptyPick, pointCount == 0, !hasPlace { throw emptyPick }
    }

    /// Nil where its feed has nothing. With none in view the list is empty, and an inverted shape still covers the map.
    mutating func features(of shape: Shape, alpha: Double) throws -> [StyledFeature]? {
        try context.turn.check()
        switch shape.source {
        case .geometry(let geometry):
            return [try plainFeature(geometry, of: shape, alpha: alpha)]
        case .features(let collection):
            return try features(of: shape, in: FeatureSet(collection), named: nil, alpha: alpha)
        case .named(let name):
            let named = try context.settings.shape(named: name)
            guard let set = readings.first(where: { $0.shape.name == named.name })?.document.value else { return nil }
            return try features(of: shape, in: set, named: named, alpha: alpha)
        }
    }

    private mutating func features(
        of shape: Shape, in set: FeatureSet, named: NamedShape?, alpha: Double
    ) throws -> [StyledFeature]? {
        let name = named?.name ?? shape.parameter
        omissions.noteDocument(set, name: name)
        var conditions = shape.conditions
        if let named, named.isAlerts {
            guard !named.document.isRemote || !ActiveAlerts.predates(moment, feed: set.entries) else {
                omissions.noteNoPastAlerts(name: name)
                return nil
            }
            conditions["event"] = conditions["event"].map { events(named: $0, in: set, of: name) }
        }
        var picked = set.pick(conditions)
        if picked.isEmpty, !shape.conditions.isEmpty {
            let reason = "\(name) \(set.explainEmptyPick(shape.conditions))"
            guard named?.document.isRemote == true else { throw RenderError.invalid(shape.parameter, reason) }
            // A misspelt key must not pass for a quiet day.
            if !set.entries.isEmpty, set.unknownKey(in: shape.conditions) != nil { warn(reason) }
            emptyPick = .invalid(shape.parameter, reason)
            return nil
        }
        // The limits count only what may show, so that any part of a large file can be drawn.
        let area = named == nil || shape.isGeodesic ? nil : inView
        if named != nil { try count(points: picked.count / Self.featuresPerPoint, of: shape) }
        if named?.isAlerts == true {
            let active = ActiveAlerts(picked, at: moment)
            picked = active.entries
            lifetime = min(lifetime, active.secondsToNextEnd)
        }
        picked = try rows.locate(picked, parameter: shape.parameter, in: context)
        omissions.noteUndrawn(among: picked, name: name)
        if picked.contains(where: { !$0.feature.zones.isEmpty }) {
            try count(points: picked.reduce(0) { $0 + $1.feature.zones.count } / Self.featuresPerPoint, of: shape)
            // The other half is for the features that have their own geometry, and for other shapes.
            let join = try ZoneJoin(
                picked, from: named?.zones, view: viewport, mostPoints: (context.limits.points - pointCount) / 2,
                in: context)
            picked = join.entries
            omissions.noteGaps(of: join, name: name)
        }
        // The first area gives an inverted shape its colour, wherever the view is.
        let colorGiver = shape.isInverted ? picked.firstIndex { !$0.geometry.rings.isEmpty } : nil
        var rule = named?.rule ?? StyleRule()
        if let coloring = shape.coloring {
            rule = rule.colored(by: coloring, among: picked.map(\.feature))
            if !picked.isEmpty, let property = rule.key, set.unknownKey(in: [property: []]) != nil {
                warn("\(name): no feature has the property \(Spelling.quoted(property)), so by: colours nothing")
            }
            if let text = picked.lazy.compactMap({ [rule] in rule.textInPlaceOfNumber(in: $0.feature) }).first {
                warn("\(name): by: cannot read \(Spelling.quoted(text)) as a number, so it is shown as no data")
            }
        }
        var key = scene.legend == .hidden ? nil : ShapeKey(of: shape, named: named, rule: rule, alpha: alpha)
        hasKey = hasKey || key != nil
        var features: [StyledFeature] = []
        for (place, entry) in picked.enumerated() {
            guard let bounds = entry.bounds else { continue }
            if let area, bounds.copies(meeting: area) == nil, place != colorGiver { continue }
            try context.turn.check()
            let firstMarker = markers.count
            var feature = try styled(entry, of: shape, in: set, named: named, rule: rule, alpha: alpha)
            let text = (shape.text ?? named?.text).map {
                let title = feature?.title ?? markers[firstMarker...].first?.marker.title
                return writer.text($0, of: entry.feature, title: title, ordinal: place + 1)
            }
            if let paint = feature?.paint {
                let swatch = Swatch(paint, isArea: !entry.geometry.rings.isEmpty)
                feature?.text = text
                feature?.keyEntry = key?.entry(for: entry.feature, swatch: swatch)
            }
            for index in markers.indices[firstMarker...].prefix(entry.feature.geometry.points.count) {
                let color = markers[index].marker.style.color ?? theme.markerColor ?? MarkerArt.red
                markers[index].text = text
                markers[index].keyEntry = key?.entry(for: entry.feature, swatch: .dot(color))
            }
            if let feature { features.append(feature) }
        }
        return features
    }

    /// A misspelt event must not pass for an all-clear.
    private mutating func events(named typed: [String], in set: FeatureSet, of name: String) -> [String] {
        typed.map { event in
            guard set.pick(["event": [event]]).isEmpty else { return event }
            if let known = AlertKind.name(ofEvent: event) { return known }
            omissions.noteUnknownEvent(event, name: name)
            return event
        }
    }

    private mutating func plainFeature(_ geometry: Geometry, of shape: Shape, alpha: Double) throws(RenderError)
        -> StyledFeature
    {
        try count(points: geometry.pointCount(isGeodesic: shape.isGeodesic), of: shape)
        let feature = Feature(id: shape.id, geometry: geometry)
        let firstMarker = markers.count
        try addMarkers(of: feature, title: shape.title, style: MarkerStyle(), in: shape, alpha: alpha)
        var text: CaptionText?
        if let template = shape.text {
            plainOrdinal += 1
            text = writer.text(template, of: feature, title: shape.title, ordinal: plainOrdinal, journey: shape.journey)
        }
        for index in markers.indices[firstMarker...] { markers[index].text = text }
        let edges: WorldGeometry.Edges = shape.isGeodesic ? .geodesic : .short
        let style = shape.style.over(ShapeStyle(color: theme.shapeColor, width: geometry.lines.isEmpty ? 2 : 4))
        if style.marksEnds == true { try markEnds(of: feature, in: shape) }
        return StyledFeature(
            feature: feature, title: shape.title, geometry: WorldGeometry(geometry, edges: edges), edges: edges,
            paint: ShapePaint(style, scale: scene.scale, of: geometry), journey: shape.journey, text: text)
    }

    /// The URL's style goes over the configuration's, that over the feature's own, and that over the format's.
    /// - Returns: Nil for a feature that has only points.
    private mutating func styled(
        _ entry: FeatureSet.Entry, of shape: Shape, in set: FeatureSet, named: NamedShape?, rule: StyleRule,
        alpha: Double
    ) throws(RenderError) -> StyledFeature? {
        let name = named?.name ?? shape.parameter
        var feature = entry.feature
        try count(points: feature.geometry.pointCount(isGeodesic: shape.isGeodesic), of: shape)
        if let fault = entry.style.fault { warn("\(name): \(fault)") }
        feature.id = feature.id ?? feature["id"]?.description ?? shape.id
        let title = named?.titleKey.map { feature[$0]?.description } ?? feature.title ?? shape.title
        let configured = rule.look(of: feature)
        var defaults = SimpleStyle.defaults(for: set.format)
        if set.format != .gpx { defaults.shape.color = theme.shapeColor ?? defaults.shape.color }
        defaults.marker.color = theme.markerColor ?? defaults.marker.color

        var ownMarker = entry.style.marker
        if case .url(let url) = ownMarker.icon, (try? context.settings.icons.find(.url(url), dense: false)) == nil {
            let cause = ownMarker.icon?.isInline == true ? "whose data: cannot be used" : "on a host that is not listed"
            warn("\(name): ignored a marker-url \(cause)")
            ownMarker.icon = nil
            ownMarker.anchor = nil
        }
        let markerStyle = configured.marker.over(ownMarker).over(defaults.marker)
        try addMarkers(of: feature, title: title, style: markerStyle, in: shape, alpha: alpha)
        guard !entry.geometry.lines.isEmpty || !entry.geometry.rings.isEmpty else { return nil }

        var chosen = shape.style.over(configured.shape)
        if named?.isAlerts == true { chosen = AlertsPreset.style(of: feature, under: chosen) }
        var style = chosen.over(entry.style.shape)
        if chosen.fill == nil, let color = chosen.color {
            style.fill = entry.style.loneFillOpacity.map(color.faded) ?? style.fill ?? ShapePaint.tint(color)
        }
        if style.marksEnds == true { try markEnds(of: feature, in: shape) }
        let edges = shape.isGeodesic ? .geodesic : set.edges
        return StyledFeature(
            feature: feature, title: title,
            geometry: shape.isGeodesic ? WorldGeometry(feature.geometry, edges: edges) : entry.geometry, edges: edges,
            paint: ShapePaint(style.over(defaults.shape), scale: scene.scale, of: feature.geometry))
    }

    private mutating func addMarkers(
        of feature: Feature, title: String?, style: MarkerStyle, in shape: Shape, alpha: Double
    ) throws(RenderError) {
        guard !feature.geometry.points.isEmpty else { return }
        guard markers.count + feature.geometry.points.count <= context.limits.markers else {
            throw .tooManyMarkers(shape.parameter, limits: context.limits)
        }
        let style = shape.markerStyle.over(MarkerStyle(color: shape.style.color)).over(style)
        for point in feature.geometry.points {
            var marker = Marker(at: point, style: style, title: title)
            marker.id = feature.id
            markers.append(ResolvedMarker(marker: marker, alpha: alpha, showsTitle: shape.showsTitles))
        }
    }

    /// A track's pauses make several lines of it, which have one start and one finish.
    private mutating func markEnds(of feature: Feature, in shape: Shape) throws(RenderError) {
        let lines = feature.geometry.lines.filter { !$0.isEmpty }
        guard let start = lines.first?.first, let finish = lines.last?.last else { return }
        guard markers.count + 2 <= context.limits.markers else {
            throw .tooManyMarkers(shape.parameter, limits: context.limits)
        }
        markers += LineMarks.markers(at: [start, finish], id: feature.id).map {
            ResolvedMarker(marker: $0, showsTitle: false)
        }
    }

    private mutating func count(points: Int, of shape: Shape) throws(RenderError) {
        pointCount += points
        guard pointCount <= context.limits.points else { throw .tooManyPoints(shape.parameter, limits: context.limits) }
    }

    private mutating func warn(_ warning: String) {
        if warnings.count < Self.mostWarnings, !warnings.contains(warning) { warnings.append(warning) }
    }
}
