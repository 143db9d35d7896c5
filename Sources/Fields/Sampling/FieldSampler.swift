import CPixelKernels
import Raster

/// Gives the pixels of a mesh their values, straight from a field's cells. At a cell's centre that is the cell's value.
/// A vector is interpolated as components, and given as its speed.
package struct FieldSampler {
    package enum Values {
        /// Every pixel's; NaN for no data.
        case flat(Float)
        /// Row by row.
        case varied([Float])

        package func expanded(to rect: PixelRect) -> [Float] {
            switch self {
            case .flat(let value): [Float](repeating: value, count: rect.width * rect.height)
            case .varied(let values): values
            }
        }

        /// Each value at least once.
        var all: [Float] {
            switch self {
            case .flat(let value): [value]
            case .varied(let values): values
            }
        }

        /// Nil if no pixel has a finite value.
        package var range: ClosedRange<Float>? {
            var (lowest, highest) = (Float.infinity, -Float.infinity)
            for value in all where value.isFinite {
                if value < lowest { lowest = value }
                if value > highest { highest = value }
            }
            return lowest <= highest ? lowest...highest : nil
        }

        /// Those that are whole numbers.
        package var codes: Set<Int> {
            var codes: Set<Int> = []
            var last = Float.nan
            for value in all where value != last {
                last = value
                if let code = Int(exactly: value) { codes.insert(code) }
            }
            return codes
        }
    }

    private var reader: CellReader
    private let isVector: Bool
    private let isDecibel: Bool
    private var cells: [Float] = []

    package init(_ reader: CellReader) {
        self.reader = reader
        isVector = reader.field.quantity.kind == .vector
        isDecibel = reader.field.quantity.kind == .decibel
    }

    package mutating func values(of square: FieldMesh.Square) throws -> Values {
        let first = try values(of: square, component: 0)
        guard isVector else { return first }
        var speeds = first.expanded(to: square.rect)
        speeds.becomeSpeeds(north: try values(of: square, component: 1).expanded(to: square.rect))
        return .varied(speeds)
    }

    /// Whether its cells alone show that every pixel of a square has a value.
    package mutating func isSurelyWhole(_ square: FieldMesh.Square) throws -> Bool {
        var pixels = 0
        for patch in square.patches where try reader.isSurelyWhole(patch.window, level: square.level) {
            pixels += patch.rect.width * patch.rect.height
        }
        return pixels == square.rect.width * square.rect.height
    }

    /// Whether any pixel of a square has a value, and whether any has none. It seldom needs to sample them.
    package mutating func presence(in square: FieldMesh.Square) throws -> (hasData: Bool, hasGap: Bool) {
        if try isSurelyWhole(square) { return (true, false) }
        let values = try values(of: square, component: 0).all
        let gapCount = values.count { $0.isNaN }
        return (gapCount < values.count, gapCount > 0)
    }

    mutating func values(of square: FieldMesh.Square, component: Int) throws -> Values {
        let rect = square.rect
        var values: [Float] = []
        // Where cells are about as large as pixels, mixing decibels would lose most of a small storm's power.
        let mixesPower = isDecibel && square.interpolation == .linear
        for patch in square.patches {
            if patch.rect == rect,
                let value = try reader.sureValue(of: patch.window, level: square.level, component: component)
            {
                return .flat(value)
            }
            try reader.read(patch.window, level: square.level, component: component, into: &cells)
            if patch.rect == rect, pk_are_alike(cells, patch.window.count) { return .flat(cells[0]) }
            if mixesPower {
                for index in 0..<patch.window.count { cells[index] = Decibels.power(of: cells[index]) }
            }
            if values.isEmpty { values = [Float](repeating: .nan, count: rect.width * rect.height) }
            let start = (patch.rect.y - rect.y) * rect.width + patch.rect.x - rect.x
            values.withUnsafeMutableBufferPointer { [cells] values in
                pk_sample_cells(values.baseAddress! + start, rect.width, cells, patch.shape, square.interpolation)
            }
        }
        guard !values.isEmpty else { return .flat(.nan) }
        // To a 1024th, so that a cell that lies just on a ramp's threshold comes back onto it.
        return .varied(mixesPower ? values.map { (Decibels.level(of: $0) * 1024).rounded() / 1024 } : values)
    }
}
