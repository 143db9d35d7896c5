import Locales
import Looks
import Scene
import Support

/// What readers see layers called. A source's name is for operators, and is never printed.
struct ReaderTitles {
    let framed: FramedScene
    let settings: Boxed<RendererSettings>

    private var resolved: ResolvedScene { framed.resolved }

    /// - Parameter name: As warnings have it.
    subscript(name: String) -> String {
        let wording = resolved.scene.wording
        let sources = resolved.sources
        if let source = sources.first(where: { $0.label == name }) ?? sources.first(where: { $0.name == name }) {
            return source.title.map { wording($0) } ?? untitled(source)
        }
        if let shape = settings.wrappedValue.shapes[name] { return wording(shape.title ?? "Shapes") }
        let words = name.split(separator: " ")
        if words.first == "route" {
            return ([wording("Route")] + words.dropFirst().map(String.init)).joined(separator: " ")
        }
        if name == "places" { return wording("Places") }
        if name == "terrain" || name == resolved.terrainSource?.name { return wording("Terrain") }
        if name == "profile" { return wording("Height profile") }
        if ["geojson", "gpx", "data"].contains(name) { return wording("Shapes") }
        let catalog = settings.wrappedValue.catalog
        if catalog.maps[name] != nil || catalog.styledMap(owning: name) != nil || resolved.scene.base == .named(name) {
            return wording("Base map")
        }
        let look = catalog.sources[name].map(catalog.look)
        return (look?.title ?? look?.legend?.title).flatMap { $0.isEmpty ? nil : wording($0) } ?? wording("Overlay")
    }

    private func untitled(_ source: ResolvedScene.Source) -> String {
        let wording = resolved.scene.wording
        var names: [String] = []
        for case .overlay(let other, _) in resolved.entries.map(\.content)
        where other.title == nil && !names.contains(other.name) {
            names.append(other.name)
        }
        guard let index = names.firstIndex(of: source.name) else { return wording("Base map") }
        return wording("Overlay") + (names.count > 1 ? " \(index + 1)" : "")
    }
}

extension ResolvedScene.Source {
    /// The layer's own, its source's or its legend's.
    var title: String? {
        let ofField = fields?.distinct.first?.look.scale.title
        let titles = [ownTitle, options.period == nil ? look.title : nil, ofField, look.title, look.legend?.title]
        return titles.compactMap(\.self).first { !$0.isEmpty }
    }

    /// A legend of its source, as this layer shows it.
    func printed(_ legend: Legend) -> Legend {
        var printed = legend
        printed.title = ownTitle ?? legend.title
        printed.alpha = alpha
        printed.blend = blend
        printed.filter = filter
        return printed
    }
}
