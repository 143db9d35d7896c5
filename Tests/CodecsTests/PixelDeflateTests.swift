import Codecs
import Raster
import TestSupport
import Testing

/// Opaque pictures of reused colours have a deflate of their own; libpng and zlib check what it writes.
struct PixelDeflateTests {
    /// Runs, copies of earlier pixels and new colours, of every length and distance that deflate has a code for.
    private func repeats(width: Int, height: Int, using random: inout SeededGenerator) -> Bitmap {
        let image = Bitmap(width: width, height: height)
        image.withUnsafeMutablePixels { pixels in
            var filled = 0
            while filled < width * height {
                let back = Int.random(in: 1...1 << Int.random(in: 0...14, using: &random), using: &random)
                let length = Int.random(in: 1...1 << Int.random(in: 0...8, using: &random), using: &random)
                pixels[filled] = 0xFF00_0000 | UInt32.random(in: 0...255, using: &random) &* 0x63_A5F1
                let end = min(filled + length, width * height)
                for index in filled + 1..<end { pixels[index] = pixels[max(index - back, 0)] }
                filled = end
            }
        }
        return image
    }

    @Test(arguments: [
        (1, 70_000), (3, 900), (86, 90), (2047, 40), (2048, 140), (2049, 40), (10_923, 7), (65_535, 2), (65_536, 2),
        (1301, 1303),
    ])
    func everyShapeOfImageSurvives(width: Int, height: Int) throws {
        var random = SeededGenerator(seed: UInt64(width))
        let image = repeats(width: width, height: height, using: &random)
        try #require(!image.isContinuousTone)
        let decoded = try ImageDecoder.decode(ImageEncoder.encode(image, as: .png), maxSide: 70_000)
        #expect(decoded.changedArea(since: image) == nil)
    }

    /// Servers with different processors must agree on a map's `ETag`.
    @Test(arguments: [1, 2, 7, 8, 9, 15, 31, 32, 33, 63, 64, 65, 129, 600, 2048, 2049, 2113, 5000])
    func everyProcessorWritesTheSameBytes(width: Int) {
        var random = SeededGenerator(seed: UInt64(width))
        let image = repeats(width: width, height: 400_000 / max(width, 20), using: &random)
        let pixels = image.withUnsafePixels { Array(UnsafeBufferPointer(start: $0, count: width * image.height)) }
        let best = PixelDeflater().stream(of: pixels, width: width)
        for steps: UInt8 in [1, 2] {
            #expect(best.elementsEqual(PixelDeflater(stepsDown: steps).stream(of: pixels, width: width)))
        }
    }

    @Test func noiseThatTheSampleMissesSurvives() throws {
        var random = SeededGenerator(seed: 1)
        let image = Bitmap(width: 400, height: 500, fill: .white)
        // Tone is judged by every twentieth row.
        image.withUnsafeMutablePixels { pixels in
            for index in 0..<400 * 500 where index / 400 % 10 != 0 { pixels[index] = 0xFF00_0000 | random.next() }
        }
        try #require(!image.isContinuousTone)
        #expect(try decode(ImageEncoder.encode(image, as: .png)).changedArea(since: image) == nil)
    }

    @Test func aFlatImageCostsAlmostNothing() throws {
        #expect(try ImageEncoder.encode(Bitmap(width: 800, height: 600, fill: .white), as: .png).count < 5000)
    }
}
