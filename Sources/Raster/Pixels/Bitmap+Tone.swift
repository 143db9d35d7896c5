import CPixelKernels

extension Bitmap {
    /// Whether it shades from colour to colour, as photographs and resampled maps do, instead of reusing a few.
    ///
    /// It looks at the colour changes along a few rows, and counts those to a new colour and those that are slight.
    package var isContinuousTone: Bool {
        var seen = [UInt32](repeating: 0, count: 1 << PKSeenBits)
        var changes = PKChanges()
        for y in Self.tellingRows(width: width, height: height) {
            pk_count_changes(&changes, &seen, plane.row(y), width)
        }
        // Where a PNG filter starts to pay, on street maps, radar, relief and satellite pictures.
        return (changes.slightCount + changes.novelCount) * 100 > changes.count * 85
    }

    /// The few that `isContinuousTone` looks at.
    package static func tellingRows(width: Int, height: Int) -> StrideTo<Int> {
        let step = max(width * height / 10_000, 1)
        return stride(from: min(step, height) / 2, to: height, by: step)
    }
}
