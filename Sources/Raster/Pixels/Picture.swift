import CPixelKernels

/// Finished pixels that nothing can change, so that caches and threads may share them.
package final class Picture: PixelSource, @unchecked Sendable {
    private enum Storage {
        case direct(Plane<UInt32>)
        case indexed(Plane<UInt8>, colors: Plane<UInt32>)
    }

    /// Stands for a transparent picture of any size.
    package static let blank = Picture(Bitmap(width: 0, height: 0))

    package let width: Int
    package let height: Int
    package let knownOpacity: Bitmap.Opacity
    package let rows: PixelRows
    private let storage: Storage
    /// For each row, the columns with ink, so that most of a radar tile is never read. Nil unless it is indexed and has a
    /// transparent colour.
    private let extents: Plane<PKExtent>?

    private init(_ storage: Storage, width: Int, height: Int, knownOpacity: Bitmap.Opacity) {
        self.storage = storage
        (self.width, self.height, self.knownOpacity) = (width, height, knownOpacity)
        switch storage {
        case .direct(let pixels):
            (rows, extents) = (PixelRows(width: width, colors: pixels.samples), nil)
        case .indexed(let indices, let colors):
            pk_finish_table(colors.samples)
            if knownOpacity == .mixed, width <= UInt16.max,
                let blank = UnsafeBufferPointer(start: colors.samples, count: 256).firstIndex(of: 0)
            {
                let found = Plane<PKExtent>(unfilledWidth: 1, height: height)
                pk_find_extents(found.samples, indices.samples, width, height, UInt8(blank))
                extents = found
            } else {
                extents = nil
            }
            rows = PixelRows(width: width, colors: colors.samples, indices: indices.samples, extents: extents?.samples)
        }
    }

    private convenience init(_ storage: Storage, like bitmap: Bitmap) {
        self.init(storage, width: bitmap.width, height: bitmap.height, knownOpacity: bitmap.knownOpacity)
    }

    /// - Parameter fill: Writes every pixel's index, row by row. If it fails, or an index has no colour, so does this.
    package convenience init?(width: Int, height: Int, colors: [Color], fill: (UnsafeMutablePointer<UInt8>) -> Bool) {
        let indices = Plane<UInt8>(unfilledWidth: width, height: height)
        guard fill(indices.samples) else { return nil }
        let highest = Int(pk_highest(indices.samples, indices.count))
        guard highest < colors.count else { return nil }
        let pixels = Plane<UInt32>(width: Int(PKTableSize), height: 1, filledWith: 0)
        for index in 0...highest { pixels[index, 0] = colors[index].pixel }
        var isUsed = [Bool](repeating: true, count: highest + 1)
        // A palette may have colours that no pixel has, which matter only if their alphas differ.
        if colors[...highest].contains(where: { $0.alpha != colors[0].alpha }) {
            isUsed = isUsed.map { _ in false }
            for position in 0..<indices.count { isUsed[Int(indices.samples[position])] = true }
        }
        let alphas = zip(colors, isUsed).filter(\.1).map(\.0.alpha)
        let opacity: Bitmap.Opacity = alphas.min() == 255 ? .opaque : alphas.max() == 0 ? .transparent : .mixed
        self.init(.indexed(indices, colors: pixels), width: width, height: height, knownOpacity: opacity)
    }

    /// Takes over a bitmap's pixels without copying them. The bitmap must not be drawn on again.
    package convenience init(_ bitmap: Bitmap) {
        self.init(.direct(bitmap.plane), like: bitmap)
    }

    /// The same in a quarter of the memory where it has at most 256 colours, as most map and radar tiles do.
    package convenience init(compacting bitmap: Bitmap) {
        self.init(Self.indexed(bitmap) ?? .direct(bitmap.plane), like: bitmap)
    }

    package var isIndexed: Bool { rows.indices != nil }

    package var byteCount: Int {
        switch storage {
        case .direct(let pixels): 4 * pixels.count
        case .indexed(let indices, let colors): indices.count + 4 * colors.count + 4 * (extents?.count ?? 0)
        }
    }

    package subscript(x: Int, y: Int) -> Color {
        switch storage {
        case .direct(let pixels): Color(pixel: pixels[x, y])
        case .indexed(let indices, let colors): Color(pixel: colors[Int(indices[x, y]), 0])
        }
    }

    package func resized(width: Int, height: Int) -> Picture {
        Picture(Bitmap(plane, knownOpacity: knownOpacity).resized(width: width, height: height))
    }

    /// Writes `count` pixels, from the start of a row on.
    package func copy(fromRow y: Int, count: Int, to target: UnsafeMutablePointer<UInt32>) {
        withExtendedLifetime(self) { rows.copy(x: 0, y: y, count: count, to: target) }
    }

    /// Its pixels row by row, with room to read past the last.
    package func withUnsafePixels(_ body: (UnsafePointer<UInt32>) -> Void) {
        let plane = plane
        withExtendedLifetime(plane) { body(plane.samples) }
    }

    /// All its pixels, which for an indexed picture are a copy.
    var plane: Plane<UInt32> {
        if case .direct(let pixels) = storage { return pixels }
        let expanded = Plane<UInt32>(unfilledWidth: width, height: height)
        copy(fromRow: 0, count: expanded.count, to: expanded.samples)
        return expanded
    }

    private static func indexed(_ bitmap: Bitmap) -> Storage? {
        let indices = Plane<UInt8>(unfilledWidth: bitmap.width, height: bitmap.height)
        let colors = Plane<UInt32>(width: Int(PKTableSize), height: 1, filledWith: 0)
        let fits = bitmap.withUnsafePixels {
            pk_index_colors(indices.samples, colors.samples, $0, indices.count, indices.width)
        }
        return fits ? .indexed(indices, colors: colors) : nil
    }
}

extension Bitmap {
    package convenience init(copying picture: Picture) {
        let plane = Plane<UInt32>(unfilledWidth: picture.width, height: picture.height)
        picture.copy(fromRow: 0, count: plane.count, to: plane.samples)
        self.init(plane, knownOpacity: picture.knownOpacity)
    }
}
