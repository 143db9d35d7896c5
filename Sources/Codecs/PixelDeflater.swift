import CISAL
import CPixelKernels
import CZlib
import Raster
import Support

/// Compresses the unfiltered RGB rows of a PNG, matching only whole pixels.
///
/// Cartography reuses a few colours in short runs, which a general deflate passes over. On it this is both faster and
/// smaller than `Deflater`; on photographs it is not.
package final class PixelDeflater {
    /// Hands the pixels of some rows to `read`.
    typealias Rows = (_ rows: Range<Int>, _ read: (UnsafePointer<UInt32>) -> Void) -> Void

    /// The widest image whose row fits in a band; 0 where it cannot be used at all.
    static let maxWidth = writesSoundStreams() ? bandTokens - 1 : 0

    private static let idle = Locked<[PixelDeflater]>([])
    /// A band of rows is small enough to stay in the processor's cache.
    private static let bandTokens = 1 << 15
    /// A block has its own codes, which are slow to make, so it ends only with the band that gives it so many tokens.
    private static let blockTokens = 48_000
    private static let windowSize = PKWindow + 3 * bandTokens + PKSlack

    private let window = UnsafeMutablePointer<UInt8>.allocate(capacity: windowSize)
    private let tokens = UnsafeMutablePointer<PKToken>.allocate(capacity: blockTokens + bandTokens + PKSlack)
    private let block = UnsafeMutablePointer<UInt8>.allocate(capacity: pk_block_bound(blockTokens + bandTokens))
    private let sightings = UnsafeMutablePointer<PKSightings>.allocate(capacity: 1)
    private let histogram = UnsafeMutablePointer<isal_huff_histogram>.allocate(capacity: 1)
    /// With room to spare, since ISA-L can be built with longer tables than its header says.
    private let codes = UnsafeMutablePointer<isal_hufftables>.allocate(capacity: 32)

    private let instructions: PKInstructions

    /// - Parameter stepsDown: How many of the processor's best sets of instructions to leave unused, which changes no byte.
    package init(stepsDown: UInt8 = 0) {
        let best = pk_best_instructions().rawValue
        instructions = PKInstructions(rawValue: best - min(stepsDown, best)) ?? .portable
        window.initialize(repeating: 0, count: Self.windowSize)
    }

    deinit {
        window.deallocate()
        tokens.deallocate()
        block.deallocate()
        sightings.deallocate()
        histogram.deallocate()
        codes.deallocate()
    }

    /// Appends some of an opaque image's rows, as one part of a `ZlibStream`.
    static func deflate(_ part: Range<Int>, width: Int, height: Int, into output: inout [UInt8], rows: Rows)
        -> ZlibStream.Checksum
    {
        precondition(width <= maxWidth)
        let deflater = idle.withLock { $0.popLast() } ?? PixelDeflater()
        defer { idle.withLock { $0.append(deflater) } }
        return deflater.deflate(part, width: width, endsStream: part.upperBound == height, into: &output, rows: rows)
    }

    private func deflate(_ part: Range<Int>, width: Int, endsStream: Bool, into output: inout [UInt8], rows: Rows)
        -> ZlibStream.Checksum
    {
        let (rowSize, bandHeight, band) = (1 + 3 * width, Self.bandTokens / (1 + width), window + PKWindow)
        var checksum = ZlibStream.Checksum()
        var end = tokens
        sightings.zero()
        for top in stride(from: part.lowerBound, to: part.upperBound, by: bandHeight) {
            let bottom = min(top + bandHeight, part.upperBound)
            var row = band
            rows(top..<bottom) { pixels in
                for y in top..<bottom {
                    let line = pixels + (y - top) * width
                    let position = (y - part.lowerBound) * rowSize
                    end = pk_tokenise_row(end, sightings, line, row, width, position, instructions)
                    row += rowSize
                }
            }
            if end - tokens >= Self.blockTokens || bottom == part.upperBound {
                writeBlock(count: end - tokens, isLast: endsStream && bottom == part.upperBound, into: &output)
                end = tokens
            }
            checksum.add(UnsafeRawBufferPointer(start: band, count: row - band))
            window.update(from: row - PKWindow, count: PKWindow)
        }
        return checksum
    }

    /// The whole zlib stream of some opaque pixels, in one part.
    package func stream(of pixels: [UInt32], width: Int) -> [UInt8] {
        var stream: [UInt8] = []
        ZlibStream.append(to: &stream) { _, output in
            deflate(0..<pixels.count / width, width: width, endsStream: true, into: &output) { rows, read in
                pixels.withUnsafeBufferPointer { read($0.baseAddress! + rows.lowerBound * width) }
            }
        }
        return stream
    }

    /// The kernel reads ISA-L's tables of codes, whose layout is no promise of that library's. So before the first image,
    /// zlib must read back one that has literals and repeats of every length and distance.
    private static func writesSoundStreams() -> Bool {
        let (width, height) = (300, 40)
        var pixels = (0..<width * height).map {
            UInt32(truncatingIfNeeded: $0 &* 0x9E37_79B1) | 0xFF00_0000
        }
        var position = width
        for length in 1...100 {
            let back = min(position, 1 + length * length)
            for index in position..<position + length { pixels[index] = pixels[index - back] }
            position += length + 60
        }
        let stream = PixelDeflater().stream(of: pixels, width: width)
        var rows = [UInt8](repeating: 0, count: height * (1 + 3 * width))
        var count = uLong(rows.count)
        // The stream ends with the checksum of what it should hold.
        if uncompress(&rows, &count, stream, uLong(stream.count)) == Z_OK { return true }
        Log.write(.warning, "PNGs are slower and larger", [("reason", "this ISA-L lays out its tables in another way")])
        return false
    }

    private func writeBlock(count: Int, isLast: Bool, into output: inout [UInt8]) {
        histogram.zero()
        pk_count_tokens(histogram, tokens, count)
        // Every symbol gets a code, so those that the sample missed can still be written.
        isal_create_hufftables(codes, histogram)
        let end = pk_write_block(block, codes, tokens, count, isLast, instructions)
        output += UnsafeBufferPointer(start: block, count: end - block)
    }
}
