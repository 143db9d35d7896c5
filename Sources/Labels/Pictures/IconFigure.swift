import Drawing
import Geo
import Raster

/// An icon at its place in an image.
struct IconFigure: Sendable {
    private typealias Shade = SIMD4<Float>

    /// A distance field's alpha falls by 1 over this many pixels, and is 0.75 at the edge.
    private static let fieldRange = 8.0

    let image: IconImage
    var frame: FlatFrame
    var columns: IconAxis
    var rows: IconAxis
    var color = Color.black
    /// In the image's pixels.
    var halo = Halo.none
    /// How far it was moved to lie on whole pixels.
    var snap = Point.zero

    /// In the frame.
    var box: Box { Box(low: Point(columns.start, rows.start), high: Point(columns.end, rows.end)) }
    var bounds: Box { frame.bounds(of: box) }

    init(_ image: IconImage, in frame: FlatFrame, filling box: Box) {
        self.image = image
        self.frame = frame
        columns = IconAxis(pixels: image.pixelSize.x, from: box.low.x, length: box.high.x - box.low.x)
        rows = IconAxis(pixels: image.pixelSize.y, from: box.low.y, length: box.high.y - box.low.y)
    }

    /// - Parameter area: The part of the image that the bitmap stands for.
    func draw(on bitmap: Bitmap, area: PixelRect) {
        let size = box.high - box.low
        // The image's pixels for one of the icon's.
        let magnification = (frame.area * size.x * size.y / (image.pixelSize.x * image.pixelSize.y)).squareRoot()
        guard magnification > 1e-3, magnification.isFinite else { return }
        // One sample would miss details of an icon that is much reduced.
        let samples = image.isDistanceField ? 1 : Int(min(4, (0.75 / magnification).rounded(.up)))
        let palette = image.isDistanceField ? fieldShades(pixelsPerStep: magnification * image.pixelRatio) : []
        let source = paddedPixels()
        let corner = frame.point(at: Box(area).low + 0.5 / Double(samples))
        let right = frame.point(at: frame.origin + Point(1 / Double(samples), 0))
        let down = frame.point(at: frame.origin + Point(0, 1 / Double(samples)))
        let drawn = PixelRect(touching: bounds).intersection(area)
        bitmap.withUnsafeMutablePixels { pixels in
            for y in stride(from: drawn.minY - area.y, to: drawn.maxY - area.y, by: 1) {
                for x in drawn.minX - area.x..<drawn.maxX - area.x {
                    var sum = Shade.zero
                    for row in y * samples..<(y + 1) * samples {
                        for column in x * samples..<(x + 1) * samples {
                            let place: Point = corner + right * Double(column) + down * Double(row)
                            sum += sample(source, at: Point(columns.pixel(at: place.x), rows.pixel(at: place.y)))
                        }
                    }
                    let shade = palette.isEmpty ? sum / Float(samples * samples) : palette[Int(sum.w + 0.5)]
                    if shade.w >= 0.5 { pixels[y * area.width + x] = Self.pixel(of: shade) }
                }
            }
        }
    }

    /// With a transparent border, which saves testing for the edge.
    private func paddedPixels() -> [UInt32] {
        let (width, height) = (image.picture.width, image.picture.height)
        var pixels = [UInt32](repeating: 0, count: (width + 2) * (height + 2))
        pixels.withUnsafeMutableBufferPointer { pixels in
            for y in 0..<height {
                image.picture.copy(fromRow: y, count: width, to: pixels.baseAddress! + (y + 1) * (width + 2) + 1)
            }
        }
        return pixels
    }

    @inline(__always)
    private func sample(_ source: [UInt32], at point: Point) -> Shade {
        let (x, y, stride) = (point.x + 0.5, point.y + 0.5, image.picture.width + 2)
        guard x >= 0, y >= 0, x < Double(stride - 1), y < Double(image.picture.height + 1) else { return .zero }
        let (index, right, down) = (Int(y) * stride + Int(x), Float(x - Double(Int(x))), Float(y - Double(Int(y))))
        func row(_ index: Int) -> Shade {
            Self.shade(of: source[index]) * (1 - right) + Self.shade(of: source[index + 1]) * right
        }
        return row(index) * (1 - down) + row(index + stride) * down
    }

    /// The colour for each alpha of a distance field.
    private func fieldShades(pixelsPerStep: Double) -> [Shade] {
        let edge = Halo(color: color, width: 0)
        let (ink, rim) = (Self.shade(of: color.pixel), halo.isVisible ? Self.shade(of: halo.color.pixel) : .zero)
        return (0...256).map { level in
            guard level > 0 else { return .zero }
            let distance = (0.75 - Double(level) / 255) * Self.fieldRange * pixelsPerStep
            let top = ink * Float(edge.strength(at: distance))
            return top + rim * (Float(halo.strength(at: distance)) * (1 - top.w / 255))
        }
    }

    @inline(__always)
    private static func shade(of pixel: UInt32) -> Shade {
        Shade(Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), Float(pixel >> 24))
    }

    @inline(__always)
    private static func pixel(of shade: Shade) -> UInt32 {
        func level(_ value: Float) -> UInt32 { UInt32(min(value + 0.5, 255)) }
        return level(shade.x) | level(shade.y) << 8 | level(shade.z) << 16 | level(shade.w) << 24
    }
}
