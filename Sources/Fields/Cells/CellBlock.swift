import CPixelKernels
import Codecs
import Foundation
import Loading

/// A square of a field's cells. NaN is no data.
package final class CellBlock: Sendable {
    package static let side = 256
    static let count = side * side
    static let noData = CellBlock(repeating: .nan)

    /// Row by row, or just one where all are alike, as most of a radar's are.
    let values: [Float]
    let hasGap: Bool
    /// What `pk_survey_plots` found, so that the dry parts of a radar need not be read for each map.
    private let plots: [UInt32]

    init(repeating value: Float) {
        values = [value]
        hasGap = value.isNaN
        plots = []
    }

    package init(_ values: [Float]) {
        precondition(values.count == 1 || values.count == Self.count)
        self.values = values
        hasGap = values.reduce(into: UInt32(0)) { $0 |= $1 != $1 ? 1 : 0 } != 0
        var plots = [UInt32](repeating: 0, count: values.count / (PKPlotSide * PKPlotSide))
        if !plots.isEmpty { pk_survey_plots(&plots, values, Self.side) }
        self.plots = plots
    }

    package convenience init(decoding bytes: [UInt8]) throws(LoadFailure) {
        guard let cells = try? ValueTile.cells(in: bytes, side: Self.side) else { throw .damagedFrame }
        self.init(cells)
    }

    package var byteCount: Int { 4 * (values.count + plots.count) + 64 }
    /// As a `ValueTile`.
    package var encoded: [UInt8] { ValueTile.encode(values, width: Self.side, height: Self.side) }

    /// Among some of the grid's cells that it holds. A small grid's only block has gaps where it is padded.
    func hasGap(columns: Range<Int>, rows: Range<Int>) -> Bool {
        guard hasGap, flat == nil else { return hasGap }
        return rows.contains { row in
            let first = row % Self.side * Self.side + columns.lowerBound % Self.side
            return values[first..<first + columns.count].contains { $0.isNaN }
        }
    }

    /// Whether some of the grid's cells that it holds are known to have these bits, and no others.
    func isSurelyAll(_ bits: UInt32, columns: Range<Int>, rows: Range<Int>) -> Bool {
        if let flat { return flat.bitPattern == bits }
        func span(_ cells: Range<Int>) -> ClosedRange<Int> {
            (cells.lowerBound % Self.side / PKPlotSide)...((cells.upperBound - 1) % Self.side / PKPlotSide)
        }
        guard bits != PKVariedPlot else { return false }
        let (plots, across) = (plots, span(columns))
        for row in span(rows) {
            for column in across where plots[row * (Self.side / PKPlotSide) + column] != bits { return false }
        }
        return true
    }

    /// Copies some of the grid's cells that it holds.
    func copy(columns: Range<Int>, rows: Range<Int>, to target: UnsafeMutableBufferPointer<Float>, rowStride: Int) {
        let flat = flat
        values.withUnsafeBufferPointer { values in
            for (index, row) in rows.enumerated() {
                let line = target.extracting(index * rowStride..<index * rowStride + columns.count)
                if let flat {
                    line.update(repeating: flat)
                } else {
                    let first = row % Self.side * Self.side + columns.lowerBound % Self.side
                    _ = line.update(fromContentsOf: values.extracting(first..<first + columns.count))
                }
            }
        }
    }

    /// Of one of the grid's cells that it holds.
    func value(column: Int, row: Int) -> Float { flat ?? values[row % Self.side * Self.side + column % Self.side] }

    /// The value of every cell, where they are known to be alike.
    var flat: Float? { values.count == 1 ? values[0] : nil }
    /// One value for each cell.
    var expanded: [Float] { flat.map { [Float](repeating: $0, count: Self.count) } ?? values }
}

extension LoadFailure {
    static let damagedFrame = LoadFailure("the stored frame is damaged")

    init(readingFrame error: any Error) {
        self = error as? LoadFailure ?? LoadFailure("the stored frame cannot be read: \(error)")
    }
}
