import Drawing
import Geo
import Labels
import Raster
import Scene

/// The view, fitted once and clear of the panels, and the times that the image shows.
package final class FramedScene {
    /// The scale bar's width changes with the view, by up to this many pixels.
    private static let scaleBarSlack = 50.0

    let resolved: ResolvedScene
    let clock: MapClock
    package internal(set) var viewport: Viewport
    /// Where the content lies that the view was fitted to.
    private(set) var cover: ContentCover?
    /// The heights that the built-in world's coast is taken from.
    var shore: HeightField?
    /// What the view lacks.
    var annotations = Annotations()

    var scene: Scene { _read { yield resolved.scene } }

    package init(_ resolved: ResolvedScene, in context: RenderContext) throws {
        clock = try MapClock(resolved)
        var opened = resolved
        try opened.surveyLevels(at: clock, in: context)
        try opened.openFields(at: clock, in: context)
        try opened.addProfile(in: context)
        self.resolved = opened
        let camera = self.resolved.camera
        // Another's style is drawn as MapLibre draws it, to a part of a pixel.
        let isExact = resolved.mapLibre.map { $0.style.mutedName == nil } ?? false
        if let fixed = camera.fixedViewport(for: resolved.scene), camera.bounds == nil || resolved.terrain == nil {
            viewport = isExact ? fixed.unsnapped : fixed
            return
        }
        var content = try resolved.fitContent(checkpoint: context.turn)
        content.heights = try self.resolved.heightsToFit(content, in: context)
        viewport = camera.viewport(for: resolved.scene, content: content)
        // Whoever gives a padding has allowed for the time and the credit.
        guard scene.hasPanels, camera.padding == nil || scene.isGraphic else { return }
        let drawn =
            camera.visibleAreas.isEmpty ? content : try resolved.fitContent(withAreas: false, checkpoint: context.turn)
        let panels = try expectedPanels(in: context)
        let fit = ClearFit(camera: camera, scene: scene, content: content, drawn: drawn, panels: panels)
        viewport = try fit.viewport(insteadOf: viewport, checkpoint: context.turn) ?? viewport
        // With a zoom that is given, the content may not be meant to fit.
        if camera.zoom == nil { cover = ContentCover(drawn, in: viewport) }
    }

    /// Where the panels will stand if every source answers.
    private func expectedPanels(in context: RenderContext) throws(RenderError) -> [Box] {
        var expected = resolved.annotations
        for source in resolved.sources {
            expected.credit(source.definition.attribution)
            if let key = ChartKey(expectedOf: source) { expected.keys.append(key) }
            if let fields = source.fields {
                expected.add(fields, of: source, look: nil, isInView: true)
                expected.addTimes(of: fields, name: source.label) { _ in nil }
            } else {
                expected.addPanels(of: source, frames: try clock.frames(of: source)) { _ in .whole }
            }
        }
        for case .shape(_, let features) in resolved.entries.map(\.content) {
            expected.keyEntries += features.compactMap(\.keyEntry)
        }
        expected.keyEntries += resolved.markers.compactMap(\.keyEntry)
        var collisions = CollisionIndex(viewport)
        let layout = PanelLayout(expected, for: self, settings: context.$settings, in: &collisions)
        return zip(layout.panels, layout.rects).map { panel, rect in
            let slack = Point(panel.kind == .scaleBar ? Self.scaleBarSlack * scene.growth * viewport.scale : 0, 0)
            return Box(low: Box(rect).low - slack, high: Box(rect).high + slack)
        }
    }
}
