extension Bitmap {
    /// Whether it shades from colour to colour, as photographs and resampled maps do, instead of reusing a few.
    ///
    /// It looks at the colour changes along a few rows, and counts those to a new colour and those that are slight.
    package var isContinuousTone: Bool {
        guard width > 1 else { return false }
        var seen = [UInt32](repeating: 0, count: 1 << 13)
        var (changes, signs) = (0, 0)
        for y in Self.tellingRows(width: width, height: height) {
            let row = plane.row(y)
            // Two loops without branches, so that the first is vectorised. A pixel that repeats is close, and not new.
            var (repeatCount, closeCount): (UInt32, UInt32) = (0, 0)
            for x in 1..<width {
                repeatCount &+= row[x] == row[x &- 1] ? 1 : 0
                closeCount &+= row[x].isClose(to: row[x &- 1]) ? 1 : 0
            }
            changes += width - 1 - Int(repeatCount)
            signs += Int(closeCount - repeatCount)
            if row[1] == row[0] { seen[row[1].hashed(bits: 13)] = row[1] }
            for pixel in UnsafeBufferPointer(start: row + 1, count: width - 1) {
                signs &+= exchange(&seen[pixel.hashed(bits: 13)], with: pixel) == pixel ? 0 : 1
            }
        }
        // Where a PNG filter starts to pay, on street maps, radar, relief and satellite pictures.
        return signs * 100 > changes * 85
    }

    /// The few that `isContinuousTone` looks at.
    package static func tellingRows(width: Int, height: Int) -> StrideTo<Int> {
        let step = max(width * height / 10_000, 1)
        return stride(from: min(step, height) / 2, to: height, by: step)
    }
}

extension UInt32 {
    /// Whether no channel of two pixels differs by more than about four levels.
    func isClose(to other: UInt32) -> Bool { (self &- other &+ 0x0404_0404) & 0xF8F8_F8F8 == 0 }
}
