import Drawing
import Geo
import Labels
import Raster
import Scene
import Support

/// Places the attribution and the panels, so that nothing overlaps or leaves the image.
struct PanelLayout {
    private struct Placed {
        let panel: MapPanel
        let name: String
        /// One, or one for each frame.
        let stamps: [Stamp]
        var warnings: [String] = []
    }

    /// Everything shrinks together before anything is left out.
    private static let shrinkings = [0.85, 0.72, 0.62]
    /// Panels shrink too, by up to one step, where they would take more of the image than this.
    private static let mostCovered = 0.3

    private var placed: [Placed] = []
    /// The names of those that found no room.
    private var leftOut: [String] = []
    /// The names of those that lie on the content of a fitted view.
    private var hiding: [String] = []

    /// Earlier panels have the first claim to their corners.
    init(
        _ annotations: Annotations, for framed: FramedScene, settings: Boxed<RendererSettings>,
        in collisions: inout CollisionIndex
    ) {
        let scene = framed.scene
        self.init(
            scene.hasPanels ? Panel.all(from: annotations, for: framed, settings: settings) : [],
            attribution: scene.hasPanels ? MapReport.line(of: annotations.credits) : "", of: scene,
            pen: PanelPen(theme: framed.resolved.theme, for: scene, ground: framed.resolved.groundColor),
            on: framed.viewport, clearOf: framed.cover, in: &collisions)
    }

    /// - Parameter cover: The content that the view was fitted to.
    init(
        _ panels: [Panel], attribution: String, of scene: Scene, pen: PanelPen, on viewport: Viewport,
        clearOf cover: ContentCover? = nil, in collisions: inout CollisionIndex
    ) {
        let growth = scene.isGraphic ? scene.growth : 1
        var creditPen = pen
        creditPen.scale = viewport.scale * (1 + growth) / 2
        let strip = AttributionStrip.image(attribution, in: viewport, with: creditPen).map { image -> Placed in
            let stamp = Stamp(Picture(image), x: viewport.width - image.width, y: viewport.height - image.height)
            return Placed(
                panel: MapPanel(.attribution, rect: stamp.clip, text: [attribution]), name: "the attribution",
                stamps: [stamp])
        }
        if let strip { collisions.take(strip.stamps[0].clip) }

        let isSmall = Double(viewport.width) < 300 * viewport.scale || Double(viewport.height) < 200 * viewport.scale
        let gap = Int((isSmall ? 3 : 8 * growth) * viewport.scale)
        let grown = growth > 1 ? [growth, (1 + growth) / 2] : []
        let sizes = grown + (isSmall ? [] : [1]) + Self.shrinkings
        let before = collisions
        for (step, size) in sizes.enumerated() {
            var sized = pen
            sized.scale *= size
            sized.maxWidth = viewport.width - 2 * gap
            let arts = panels.map { $0.draw(sized) }
            // Only where the fit did not foresee a panel need any leave its place for the content's sake.
            for avoided in cover == nil ? [nil] : [nil, cover] {
                collisions = before
                placed = strip.map { [$0] } ?? []
                leftOut = []
                for (panel, art) in zip(panels, arts) { place(panel, art, gap: gap, clearOf: avoided, in: &collisions) }
                hiding = placed.filter { cover?.touches(Box($0.stamps[0].clip)) == true }.map(\.name)
                if hiding.isEmpty { break }
            }
            let covered = Double(rects.reduce(0) { $0 + $1.width * $1.height })
            let isCrowded = scene.isGraphic && covered > Self.mostCovered * Double(viewport.width * viewport.height)
            if leftOut.isEmpty, step > 0 || !isCrowded { break }
        }
        // A thumbnail's time and credit are bound to cover some of it.
        if !scene.isGraphic { hiding = [] }
        if strip == nil, !attribution.isEmpty { leftOut.append("the attribution") }
    }

    /// The areas that are covered.
    var rects: [PixelRect] { placed.map { $0.stamps[0].clip } }

    var panels: [MapPanel] { placed.map(\.panel) }

    func stamps(frame: Int) -> [Stamp] { placed.map { $0.stamps[min(frame, $0.stamps.count - 1)] } }

    func describe(in annotations: inout Annotations) {
        annotations.panels = panels
        for name in leftOut { annotations.warn("no room for \(name)") }
        for name in hiding { annotations.warn("\(name) hides a marker or a shape, as there is no room for both") }
        for warning in placed.flatMap(\.warnings) { annotations.warn(warning) }
    }

    private mutating func place(
        _ panel: Panel, _ art: PanelArt?, gap: Int, clearOf cover: ContentCover?, in collisions: inout CollisionIndex
    ) {
        guard let art, let size = art.images.first?.bounds else { return leftOut.append(panel.name) }
        let corners = panel.kind == .title ? [panel.corner] : [panel.corner] + Placement.Corner.allCases
        let free = corners.compactMap { Self.freeRect(like: size, from: $0, gap: gap, in: collisions) }
        var chosen = free.first
        if let cover {
            let others = corners.flatMap { Self.rects(like: size, alongEdgeFrom: $0, gap: gap, in: collisions) }
            chosen = (free + others).first { !cover.touches(Box($0)) } ?? chosen
        }
        guard let rect = chosen else { return leftOut.append(panel.name) }
        collisions.take(rect)
        placed.append(
            Placed(
                panel: MapPanel(panel.kind, rect: rect, text: art.words), name: panel.name,
                stamps: art.images.map { Stamp(Picture($0), x: rect.x, y: rect.y) }, warnings: art.warnings))
    }

    /// Starts in the corner and moves along the image's side until nothing is in the way.
    private static func freeRect(
        like size: PixelRect, from corner: Placement.Corner, gap: Int, in collisions: CollisionIndex
    ) -> PixelRect? {
        var rect = self.rect(like: size, in: corner, of: collisions.image, gap: gap)
        while rect.intersection(collisions.image) == rect {
            guard let obstacle = collisions.firstObstacle(in: reach(of: rect, gap: gap)).map(PixelRect.init(touching:))
            else { return rect }
            rect.y = corner.isAtTop ? obstacle.maxY + gap : obstacle.minY - gap - rect.height
        }
        return nil
    }

    /// The free places along the top or the bottom, from a corner on.
    private static func rects(
        like size: PixelRect, alongEdgeFrom corner: Placement.Corner, gap: Int, in collisions: CollisionIndex
    ) -> [PixelRect] {
        let image = collisions.image
        let first = rect(like: size, in: corner, of: image, gap: gap)
        return stride(from: 0, through: image.width - 2 * gap - size.width, by: max(gap, image.width / 64)).compactMap {
            var moved = first
            moved.x += corner.isAtLeft ? $0 : -$0
            return moved.intersection(image) == moved && collisions.isFree(reach(of: moved, gap: gap)) ? moved : nil
        }
    }

    private static func rect(like size: PixelRect, in corner: Placement.Corner, of image: PixelRect, gap: Int)
        -> PixelRect
    {
        PixelRect(
            x: corner.isAtLeft ? gap : image.width - gap - size.width,
            y: corner.isAtTop ? gap : image.height - gap - size.height, width: size.width, height: size.height)
    }

    private static func reach(of rect: PixelRect, gap: Int) -> PixelRect {
        PixelRect(x: rect.x - gap / 2, y: rect.y - gap / 2, width: rect.width + gap, height: rect.height + gap)
    }
}

extension Placement.Corner {
    var isAtTop: Bool { self == .topLeft || self == .topRight }
    var isAtLeft: Bool { self == .topLeft || self == .bottomLeft }
}
