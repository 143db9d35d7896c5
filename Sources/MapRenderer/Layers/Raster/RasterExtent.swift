import Geo
import Raster

/// The pixels that a raster layer speaks for, and the marks on those for which it cannot.
struct RasterExtent {
    let viewport: Viewport
    /// The pixels inside the source's bounds and the world's.
    let areas: [PixelRect]
    private let role: RasterOptions.Role
    private let outsideColor: Color?
    private let hasBounds: Bool

    init(of source: ResolvedScene.Source, role: RasterOptions.Role, in viewport: Viewport) {
        self.viewport = viewport
        self.role = role
        areas = viewport.pixels(inside: source.definition.coveredAreas)
        outsideColor = source.look.outsideColor
        hasBounds = source.definition.bounds != nil
    }

    /// By its bounds alone.
    var coverage: DataCoverage { !hasBounds || areas == world ? .all : areas.isEmpty ? .nothing : .part }

    private var world: [PixelRect] { viewport.pixels(inside: [.world]) }

    /// Whatever the overlay's alpha and blend: "nobody looked" must not look like "no rain".
    func tintOutside() -> [Stamp] {
        guard role == .overlay, let outsideColor, outsideColor.alpha > 0, coverage != .all else { return [] }
        let tint = Bitmap(width: viewport.width, height: viewport.height)
        for area in world { tint.fill(outsideColor, in: area) }
        for area in areas { tint.fill(.clear, in: area) }
        return [Stamp(Picture(tint))]
    }

    /// What an overlay lacks is hatched whatever its alpha and blend: "no data" must not look like "no rain".
    func marks(onGaps gaps: [PixelRect]) -> [Stamp] {
        guard role == .base || role == .overlay else { return [] }
        let marks = Bitmap(width: viewport.width, height: viewport.height)
        for gap in gaps {
            if role == .base {
                marks.fill(.missingBasemap, in: gap)
            } else {
                marks.hatch(gap, scale: viewport.scale)
            }
        }
        var stamp = Stamp(Picture(marks))
        if role == .base { stamp.mode = .destinationOver }
        return [stamp].clipped(to: areas)
    }
}

extension Viewport {
    func pixels(inside boxes: [BoundingBox]) -> [PixelRect] {
        boxes.flatMap { spans(covering: $0.worldRect) }.map(PixelRect.init)
    }
}
