import Foundation
import Geo
import Ground
import Raster
import Style
import Support
import TileCache

/// Neighbouring layers of a style that lie flat on the ground, painted into one picture.
struct GroundRun: MapLayer {
    enum Step {
        /// As the style says, or in another colour.
        case layer(StyleLayer, color: Color? = nil)
        /// A plain line along the layer's features.
        case trace(StyleLayer, color: Color, width: Double)

        var layer: StyleLayer {
            switch self {
            case .layer(let layer, _), .trace(let layer, _, _): layer
            }
        }

        fileprivate func add(to hasher: inout Hasher) {
            switch self {
            case .layer(let layer, let color):
                hasher.combine(layer.digest)
                hasher.combine(color?.pixel)
            case .trace(let layer, let color, let width):
                hasher.combine(layer.digest)
                hasher.combine(color.pixel)
                hasher.combine(width)
            }
        }
    }

    let steps: [Step]
    let view: StyleView
    let pass: Pass

    var needs: StyleDemand { view.demand(for: steps.map(\.layer)) }
    var cost: LayerCost { LayerCost(imagePasses: hasBackground ? 1 : 0) }

    var hasBackground: Bool { steps.contains { if case .background = $0.layer.kind { true } else { false } } }

    func completeness(with data: StyleData) -> Completeness { data.completeness }

    func prepare(with data: StyleData, in context: RenderContext) -> PreparedLayer {
        var paint = LayerPaint { _, _, emit in
            if let mesh = view.viewport.mesh {
                let picture = try draped(over: mesh, from: data, in: context)
                return picture === Picture.blank ? () : try emit(Stamp(picture))
            }
            guard let side = sharedTileSide else {
                let picture = try picture(
                    of: view.viewport, zoom: view.zoom, from: data, window: nil, checkpoint: context.turn)
                return picture === Picture.blank ? () : try emit(Stamp(picture))
            }
            try emitTiles(side: side, from: data, in: context, emit)
        }
        // Muting and a shoreline change what is painted already, and so need a picture of their own.
        if view.viewport.mesh == nil, sharedTileSide == nil, !view.isFaded, view.shore == nil {
            paint.drawInPlace = { surface in
                let painter = GroundPainter(
                    view.viewport, zoom: view.zoom, on: surface, checkpoint: context.turn, textures: view.texture)
                try paintSteps(on: painter, from: data, window: nil)
            }
        }
        return PreparedLayer(paint: paint)
    }

    /// At a whole zoom, all views share their pixels, so these are painted in tiles that the cache keeps. A circle would
    /// be cut at their edges.
    private var sharedTileSide: Int? {
        view.viewport.isSnapped && !hasCircles ? Int(exactly: 256 * view.viewport.scale) : nil
    }

    var hasCircles: Bool { steps.contains { if case .circle = $0.layer.kind { true } else { false } } }

    /// A hash of all that its pictures depend on, but their place and data.
    var recipeHash: Int {
        var hasher = Hasher()
        for step in steps { step.add(to: &hasher) }
        hasher.combine(view.resolved.sprites.digest)
        hasher.combine(view.isFaded)
        hasher.combine(view.endsWithItsTiles)
        return hasher.finalize()
    }

    /// The place and data of a picture of one square.
    /// - Parameter window: The ground whose features may reach into it.
    func key(of square: WorldRect, reaching window: WorldRect, among tiles: [FeatureTile], from data: StyleData)
        -> String
    {
        let copy = square.minX.rounded(.down)
        var hasher = Hasher()
        hasher.combine(square.shifted(byWorlds: -copy))
        hasher.combine(view.shore?.digest(within: square))
        var digests = ""
        for tile in tiles where tile.area.intersects(window) {
            digests += tile.features.digest
            hasher.combine(tile.square.width)
            hasher.combine(tile.zoom)
            hasher.combine(tile.area.shifted(byWorlds: -copy))
        }
        return "\(hasher.finalize()) \(data.gaps.contains(where: square.intersects)) \(digests)"
    }

    private func emitTiles(side: Int, from data: StyleData, in context: RenderContext, _ emit: (Stamp) throws -> Void)
        throws
    {
        let viewport = view.viewport
        guard let block = TileBlock(level: Int(viewport.zoom), around: viewport.footprint(), margin: 0) else { return }
        let name = "ground \(recipeHash) \(side)"
        let tiles = data.allTiles(for: steps.map(\.layer))
        for case (let index, let address?) in block.cells.enumerated() {
            let square = block.square(at: index)
            let key = "\(name) \(address) \(key(of: square, reaching: square, among: tiles, from: data))"
            func paint() throws -> Picture {
                let own = Viewport(
                    center: square.center, zoom: viewport.zoom, width: side, height: side, scale: viewport.scale)
                // Other maps may be waiting for it, so it must not wait for a core itself.
                return try self.picture(
                    of: own, zoom: view.zoom, from: data, window: square, checkpoint: context.turn.budget)
            }
            let picture = try context.cache.derived.content(for: key, make: paint)
            try context.turn.check()
            guard picture !== Picture.blank, let corner = viewport.pixel(of: square.corners[0]) else { continue }
            try emit(Stamp(picture, x: Int(corner.x.rounded()), y: Int(corner.y.rounded())))
        }
    }

    /// `Picture.blank` where there is nothing to see.
    /// - Parameter window: The ground of a viewport that is one tile of the map's.
    func picture(
        of viewport: Viewport, zoom: Double, from data: StyleData, window: WorldRect?, checkpoint: any Checkpoint
    )
        throws -> Picture
    {
        let painter = GroundPainter(viewport, zoom: zoom, checkpoint: checkpoint, textures: view.texture)
        try paintSteps(on: painter, from: data, window: window)
        guard let image = painter.finish() else { return .blank }
        if view.isFaded { image.mute() }
        image.rememberOpacity()
        return image.knownOpacity == .transparent ? .blank : Picture(image)
    }

    private func paintSteps(on painter: GroundPainter, from data: StyleData, window: WorldRect?) throws {
        let (viewport, checkpoint, at) = (painter.viewport, painter.checkpoint, painter.zoom)
        let shoreline = try shoreline(of: viewport, from: data, window: window, checkpoint: checkpoint)
        func spans(_ areas: [WorldRect]) -> [Viewport.Span] {
            let copy = window?.center.x.rounded(.down) ?? 0
            return areas.flatMap { viewport.spans(inside: $0.shifted(byWorlds: -copy)) }
        }
        // An opaque first fill all over the view hides the background.
        var rest = steps[...]
        if shoreline == nil, steps.count > 1, case .background = steps[0].layer.kind,
            case .layer(let second, _) = steps[1], case .fill(let style) = second.kind,
            painter.paintIfEverywhere(style, parts: try data.parts(of: second, within: window, checkpoint: checkpoint))
        {
            rest = steps[2...]
        }
        for step in rest {
            let parts = try data.parts(of: step.layer, within: window, checkpoint: checkpoint)
            let isWater = step.layer.role == .water
            if case .trace(_, let color, let width) = step {
                func trace(on painter: GroundPainter, parts: [LayerPart]) throws {
                    try painter.trace(parts, color: color, width: width, omitsPonds: isWater)
                }
                if let shoreline, step.layer.drawsSea {
                    try shoreline.outline(on: painter, parts: parts, color: color, width: width, coarse: trace)
                } else {
                    try trace(on: painter, parts: parts)
                }
            }
            guard case .layer(let layer, let color) = step else { continue }
            switch layer.kind {
            case .background(let style):
                let world = viewport.spans(covering: BoundingBox.world.worldRect)
                let withTiles = data.allTiles(for: steps.map(\.layer)).map(\.area)
                painter.paint(style, in: view.endsWithItsTiles ? spans(withTiles) : world)
                painter.fill(spans(data.gaps), with: .missingBasemap)
            case .fill(let style):
                try painter.paint(style, parts: parts)
                if let shoreline, layer.drawsSea, let land = landColor(at: at) {
                    shoreline.correct(painter, land: land, sea: style.color.value(at))
                }
            case .line(let style) where shoreline != nil && layer.drawsSea:
                try shoreline?.outline(
                    on: painter, parts: parts, color: color ?? style.color.value(at), width: style.width.value(at)
                ) { try $0.paint(style, parts: $1, color: color) }
            case .line(let style):
                try painter.paint(style, parts: parts, color: color, omitsPonds: isWater && color != nil)
            case .circle(let style): try painter.paint(style, parts: parts)
            case .extrusion(let style): try painter.paintFlat(style, parts: parts)
            case .symbol, .raster, .hillshade: break
            }
        }
    }
}
