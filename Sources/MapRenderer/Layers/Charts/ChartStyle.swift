import Drawing
import Geo
import Labels
import Locales
import Raster

/// How one overlay's lines and marks are set on one map.
struct ChartStyle {
    let viewport: Viewport
    let options: RasterOptions
    let ink: Color
    /// Sets the ink off from whatever is beneath.
    let halo: Color
    let isTile: Bool
    let wording: Wording
    /// The pixels to which its marks are kept, beside its bounds.
    var mask: Mask?
    private let areas: [PixelRect]
    private let lineWidth: Double?
    private let spacing: Double?

    init(of source: ResolvedScene.Source, options: RasterOptions, usualInk: Color, on framed: FramedScene) {
        viewport = framed.viewport
        self.options = options
        ink = source.options.color ?? usualInk
        halo = ink.isPale ? Color(red: 16, green: 20, blue: 28) : .white
        isTile = framed.scene.isTile
        wording = framed.scene.wording
        areas = viewport.pixels(inside: source.definition.coveredAreas)
        lineWidth = source.options.lineWidth
        spacing = source.options.spacing
    }

    var scale: Double { viewport.scale }

    /// In the image's pixels, as is the next.
    func lineWidth(usually usual: Double) -> Double { (lineWidth ?? usual) * scale }
    func spacing(usually usual: Double) -> Double { (spacing ?? usual) * scale }

    func kept(to mask: Mask?) -> ChartStyle {
        var style = self
        style.mask = mask
        return style
    }

    /// Whether a mark may stand at a point of the image.
    func shows(_ point: Point) -> Bool {
        guard point.min() >= 0, point.x < Double(viewport.width), point.y < Double(viewport.height) else {
            return false
        }
        let pixel = PixelRect(x: Int(point.x), y: Int(point.y), width: 1, height: 1)
        return areas.contains(where: pixel.overlaps) && mask?[pixel.x, pixel.y] ?? 255 >= 128
    }

    /// Where a place shows, in each copy of the world.
    func pixels(of place: WorldPoint, in extent: WorldRect) -> [Point] {
        guard let copies = WorldRect(around: [place])?.copies(meeting: extent) else { return [] }
        let places = copies.map { WorldPoint(x: place.x + Double($0), y: place.y) }
        return places.filter { viewport.warp?.showsClearly($0) ?? true }.compactMap(viewport.pixel).map { Point($0) }
            .filter(shows)
    }

    /// A picture of the whole image, cut to the overlay's bounds and its mask.
    func stamps(of image: Bitmap) -> [Stamp] {
        var stamp = options.applied(to: Stamp(Picture(image)))
        stamp.coverage = mask
        return [stamp].clipped(to: areas)
    }
}

extension Color {
    static let chartInk = Color(red: 24, green: 29, blue: 38)
    static let paleChartInk = Color(red: 236, green: 240, blue: 246)

    /// Whether dark text reads better on it than white.
    var isPale: Bool { 299 * Int(red) + 587 * Int(green) + 114 * Int(blue) > 140_000 }
}

extension CollisionIndex {
    /// Takes the boxes if all are free and wholly in the image.
    mutating func takeIfFree(_ boxes: [Box], padding: Double) -> Bool {
        let limits = Box(image)
        guard boxes.allSatisfy({ limits.contains($0) && isFree($0, padding: padding) }) else { return false }
        for box in boxes { take(box, overlap: .never) }
        return true
    }
}
