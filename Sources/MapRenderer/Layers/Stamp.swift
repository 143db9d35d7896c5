import Raster

/// Finished pixels, and how they go onto the map. All that is drawn comes down to a list of these, so what does not
/// change in a loop is made once and stamped on every frame.
struct Stamp {
    /// Nil is transparent, which still matters in modes such as `copy`.
    var picture: Picture?
    var x = 0
    var y = 0
    var clip: PixelRect
    var alpha = 1.0
    var mode = BlendMode.normal
    var coverage: Mask?

    var byteCount: Int { (picture?.byteCount ?? 0) + (coverage.map { $0.stride * $0.height } ?? 0) }
}

extension Stamp {
    /// The whole picture, blended normally.
    init(_ picture: Picture, x: Int = 0, y: Int = 0) {
        self.init(
            picture: picture, x: x, y: y, clip: PixelRect(x: x, y: y, width: picture.width, height: picture.height))
    }

    /// Stamps that leave an area in one colour, whatever was there.
    static func replacing(_ area: PixelRect, with color: Color) -> [Stamp] {
        let row = Picture(Bitmap(width: area.width, height: 1, fill: color))
        return (area.minY..<area.maxY).map { y in
            Stamp(
                picture: row, x: area.x, y: y, clip: PixelRect(x: area.x, y: y, width: area.width, height: 1),
                mode: .copy)
        }
    }
}

extension [Stamp] {
    /// The parts of them that lie in some areas.
    func clipped(to areas: [PixelRect]) -> [Stamp] {
        var parts: [Stamp] = []
        parts.reserveCapacity(count)
        for stamp in self {
            for area in areas {
                var part = stamp
                part.clip = stamp.clip.intersection(area)
                if !part.clip.isEmpty { parts.append(part) }
            }
        }
        return parts
    }
}

extension Bitmap {
    func apply(_ stamp: Stamp) {
        blend(
            stamp.picture, x: stamp.x, y: stamp.y, clip: stamp.clip, alpha: stamp.alpha, mode: stamp.mode,
            coverage: stamp.coverage)
    }
}
