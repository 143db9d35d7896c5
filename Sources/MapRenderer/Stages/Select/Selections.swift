import Geo
import Places
import Scene
import Support

/// What a scene's selections stand for in its basemap.
///
/// One that finds nothing is a warning and never an error, since a mailer may append a `select` of its own. A warning
/// that starts with `select '` is kept out of the log.
struct Selections {
    static let limit = 16
    /// Features of one name that are further apart than this, in metres, are not the same thing.
    private static let apart = 200.0

    private(set) var found: [SelectedFeature] = []
    /// The places at which nothing was found, which a fitted view shows all the same.
    private(set) var emptyPlaces: [Coordinate] = []
    private(set) var annotations = Annotations()
    private var sources: [SelectableSource] = []
    private var lookupCount = 0
    private var geocoderFailure: RenderError?

    init() {}

    /// - Parameter lookupCount: How many look-ups the map has made already.
    init(in resolved: ResolvedScene, lookupCount: Int, context: inout RenderContext) throws {
        let scene = resolved.scene
        self.lookupCount = lookupCount
        var surveyed = resolved
        try surveyed.surveyLevels(at: MapClock(resolved), in: context)
        let style = surveyed.mapLibre
        sources = style.map { SelectableSource.all(of: $0, limits: context.limits) } ?? []
        guard !sources.isEmpty else {
            emptyPlaces = scene.selections.compactMap(\.location.coordinate)
            annotations.degrade(
                "select: not drawn, as the base has no buildings, parks or points of interest", isLasting: true)
            return
        }
        // A tile must find the same as its neighbours, so its own view says nothing.
        let view =
            scene.isTile
            ? nil : scene.camera.viewport(for: scene, content: try resolved.fitContent(checkpoint: context.turn))
        for selection in scene.selections {
            switch selection.location {
            case .coordinate(let place): try select(selection, at: place, in: context)
            case .name(let name): try select(selection, named: name, in: view, context: &context)
            }
        }
        for source in sources { annotations.limitLifetime(to: source.lifetime) }
    }

    func add(to content: inout FitContent, scale: Double) {
        for feature in found {
            if let area = feature.area {
                content.add(area, lineWidth: 4 * scale)
            } else {
                content.add(feature.place.coordinate, reach: Insets(SelectionLayer.ringRadius * scale))
            }
        }
        for place in emptyPlaces { content.add(place) }
    }

    private mutating func select(_ selection: Selection, at place: Coordinate, in context: RenderContext) throws {
        for source in sources {
            let picker = FeaturePicker(source: source, kind: selection.kind, context: context)
            if let feature = try picker.feature(at: WorldPoint(place).nearest(to: 0.5)) {
                return add(feature, from: source, for: selection)
            }
        }
        emptyPlaces.append(place)
        let wanted = selection.kind.map { $0 == .pointOfInterest ? "point of interest" : $0.rawValue }
        let isCoarse = sources.allSatisfy { $0.level() < 12 }
        miss(
            selection,
            isCoarse
                ? "the base has no street-level detail"
                : "the base has no \(wanted ?? "building, park or point of interest") there")
    }

    private mutating func select(
        _ selection: Selection, named name: String, in view: Viewport?, context: inout RenderContext
    ) throws {
        if let view, try select(selection, in: context, among: { try $0.items(named: name, in: view) }) { return }
        guard let place = try lookUp(name, for: selection, in: &context) else { return }
        let point = WorldPoint(place.center)
        if try select(selection, in: context, among: { try $0.items(named: name, near: point) }) { return }
        guard place.kind == .address || place.kind == .other else {
            // Whatever stands at a town's centre is not what was asked for.
            emptyPlaces.append(place.center)
            return miss(selection, "that is a \(place.kind.rawValue), not a building, park or point of interest")
        }
        try select(selection, at: place.center, in: context)
    }

    /// Whether any was taken.
    private mutating func select(
        _ selection: Selection, in context: RenderContext, among search: (FeatureNames) throws -> [FeatureNames.Item]
    ) throws -> Bool {
        for source in sources {
            let items = try search(FeatureNames(source: source, context: context))
            let picker = FeaturePicker(source: source, kind: selection.kind, context: context)
            for item in items.prefix(4) {
                guard let feature = try picker.feature(for: item) else { continue }
                add(feature, from: source, for: selection)
                let hasNamesake = items.contains { other in
                    other.record.type == .point && other.kinds == item.kinds
                        && other.middle.coordinate.metres(to: item.middle.coordinate) > Self.apart
                }
                if hasNamesake, item.record.type == .point {
                    annotations.warn("\(Self.subject(selection)): several have that name, and the nearest is taken")
                }
                return true
            }
        }
        return false
    }

    private mutating func lookUp(_ name: String, for selection: Selection, in context: inout RenderContext) throws
        -> Place?
    {
        do {
            // A geocoder that has hung once is not waited for again.
            if let geocoderFailure { throw geocoderFailure }
            let names = try PlaceNames([PlaceQuery(name, parameter: "select")], otherLookups: lookupCount, in: context)
            geocoderFailure = names.failure
            noteLookup(of: name, in: &context)
            if let geocoderFailure { throw geocoderFailure }
            annotations.add(names.annotations)
            return names[name]
        } catch let error as RenderError where error.kind == .upstream {
            annotations.degrade("\(Self.subject(selection)): not drawn, because the geocoder failed")
        } catch let error as RenderError where error.kind == .invalid {
            if error.badValue != nil { noteLookup(of: name, in: &context) }
            let unknown =
                context.settings.geocoder == nil ? "and there is no geocoder" : "nor does the geocoder know it"
            miss(
                selection,
                error.badValue == nil
                    ? error.description : "the base has nothing of that name near the view, \(unknown)")
        }
        return nil
    }

    /// The geocoder's time is not the sources'.
    private mutating func noteLookup(of name: String, in context: inout RenderContext) {
        guard context.settings.geocoder != nil, Gazetteer.reading(of: name) == nil else { return }
        lookupCount += 1
        context.renewPatience()
    }

    private mutating func add(_ feature: SelectedFeature, from source: SelectableSource, for selection: Selection) {
        found.append(feature)
        found[found.count - 1].style = selection.style
        if let fault = source.fault {
            annotations.degrade(
                "\(Self.subject(selection)): it may be wrong or cut short, as tiles are missing (\(fault))")
        } else if !feature.isWhole {
            annotations.degrade("\(Self.subject(selection)): cut short, as it needs too many tiles", isLasting: true)
        }
    }

    private mutating func miss(_ selection: Selection, _ reason: String) {
        if let fault = sources.lazy.compactMap(\.fault).first {
            annotations.degrade("\(Self.subject(selection)): not drawn, as tiles are missing (\(fault))")
        } else if sources.contains(where: \.isExhausted) {
            annotations.degrade(
                "\(Self.subject(selection)): not drawn, as the selections need too many tiles", isLasting: true)
        } else {
            annotations.degrade("\(Self.subject(selection)): nothing is selected; \(reason)", isLasting: true)
        }
    }

    private static func subject(_ selection: Selection) -> String {
        let place = selection.location.coordinate.map {
            "\(NumberText.text($0.latitude)),\(NumberText.text($0.longitude))"
        }
        return "select \(Spelling.quoted(place ?? selection.location.name ?? ""))"
    }
}

extension ResolvedScene {
    /// Finds its selections, which a fitted view needs to know.
    /// - Parameter asked: The scene before its names were looked up.
    mutating func select(asked: Scene, in context: inout RenderContext) throws {
        guard !scene.selections.isEmpty else { return }
        var lookupCount = asked.figures.count { if case .route = $0 { true } else { false } }
        if context.settings.geocoder != nil, scene.selections.contains(where: { $0.location.name != nil }) {
            lookupCount += Set(asked.placeQueries.map(\.text)).count { Gazetteer.reading(of: $0) == nil }
        }
        selections = try Selections(in: self, lookupCount: lookupCount, context: &context)
    }
}
