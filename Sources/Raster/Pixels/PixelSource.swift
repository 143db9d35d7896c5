import CPixelKernels

/// Pixels that can be blended onto a bitmap, however they are stored.
package protocol PixelSource: AnyObject {
    var width: Int { get }
    var height: Int { get }
    var knownOpacity: Bitmap.Opacity { get }
    var rows: PixelRows { get }
}

/// A view of a source's premultiplied pixels, good while the source lives. Asking the source itself for each row would
/// retain and release what every thread shares.
package struct PixelRows {
    let width: Int
    /// The pixels themselves, or the table for `indices`.
    let colors: UnsafePointer<UInt32>
    var indices: UnsafePointer<UInt8>?
    var extents: UnsafePointer<PKExtent>?

    /// A run of pixels: the source's own memory, or `spare` after filling it.
    func pixels(x: Int, y: Int, count: Int, spare: UnsafeMutablePointer<UInt32>) -> UnsafePointer<UInt32> {
        let start = y * width + x
        guard let indices else { return colors + start }
        pk_look_up(spare, indices + start, colors, count)
        return UnsafePointer(spare)
    }

    func copy(x: Int, y: Int, count: Int, to target: UnsafeMutablePointer<UInt32>) {
        let pixels = pixels(x: x, y: y, count: count, spare: target)
        if pixels != target { target.update(from: pixels, count: count) }
    }

    /// Outside these, the row is transparent.
    func columnsWithInk(inRow y: Int) -> Range<Int> {
        extents.map { Int($0[y].first)..<Int($0[y].end) } ?? 0..<width
    }
}

extension Bitmap: PixelSource {
    package var rows: PixelRows { PixelRows(width: width, colors: plane.samples) }
}
