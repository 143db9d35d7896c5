import Fields
import Scene
import TileSources

extension RendererSettings {
    /// Refuses a scene with a wrong value or an unknown name, without fetching anything.
    package func check(_ scene: Scene) throws(RenderError) {
        try scene.validate(against: limits)
        _ = try catalog.map(for: scene.base)
        try checkPlaces(of: scene)
        var styles = scene.markers.map(\.style)
        for layer in scene.layers {
            switch layer.content {
            case .overlay(let overlay):
                guard catalog.guide(named: overlay.source) == nil else { continue }
                let source = try catalog.source(named: overlay.source, parameter: "overlay")
                if source.abilities.fields != nil, overlay.field.drawing == .fill,
                    let types = overlay.field.typeSource
                {
                    _ = try catalog.typeSource(named: types)
                }
            case .shape(let shape):
                if case .named(let name) = shape.source { _ = try self.shape(named: name) }
                styles.append(shape.markerStyle)
            }
        }
        for icon in Set(styles.compactMap(\.icon)) { _ = try icons.find(icon, dense: false) }
    }
}
