/// Copies windows of a field's cells out of its blocks.
package struct CellReader {
    /// Nil for a block that could not be had, which then has no data.
    package typealias Supply = (BlockKey) throws -> CellBlock?

    /// Enough for a row of a large image; the cache has the rest.
    private static let mostHeld = 96

    package let field: any Field
    let levels: [FieldLevel]
    private let supply: Supply
    private var held: [BlockKey: CellBlock] = [:]
    /// The next window nearly always lies in the same block.
    private var last: (key: BlockKey, block: CellBlock)?

    package init(_ field: any Field, supply: @escaping Supply) {
        self.field = field
        levels = field.levels
        self.supply = supply
    }

    /// Reads straight from the field, with no cache.
    package init(_ field: any Field) {
        self.init(field) { try CellBlock(decoding: field.read([$0])[0]) }
    }

    /// The same on the pyramid of the field's grid, which a frame of format 1 does not have itself.
    init(levels pyramid: [FieldLevel], of field: any Field) {
        self.field = field
        levels = pyramid
        supply = { try field.blocks([$0], of: pyramid)[0] }
    }

    /// Overwrites the start of `cells` with the window's, row by row, and NaN where it leaves the grid.
    mutating func read(_ window: CellWindow, level: Int, component: Int = 0, into cells: inout [Float]) throws {
        if cells.count < window.count { cells = [Float](repeating: .nan, count: window.count) }
        let width = window.columns.count
        try cells.withUnsafeMutableBufferPointer { cells in
            cells[..<window.count].update(repeating: .nan)
            try forEachPart(of: window, level: level, component: component) { block, offset, columns, rows in
                let start = (rows.lowerBound - window.rows.lowerBound) * width + offset
                block.copy(columns: columns, rows: rows, to: cells.extracting(start...), rowStride: width)
            }
        }
    }

    /// The same, as the speed where the field is a vector.
    mutating func readMagnitudes(_ window: CellWindow, level: Int, into cells: inout [Float]) throws {
        try read(window, level: level, into: &cells)
        guard field.quantity.kind == .vector else { return }
        var north: [Float] = []
        try read(window, level: level, component: 1, into: &north)
        cells.becomeSpeeds(north: north)
    }

    /// Whether every cell of the window has data.
    mutating func isSurelyWhole(_ window: CellWindow, level: Int) throws -> Bool {
        var count = 0
        try forEachPart(of: window, level: level, component: 0) { block, _, columns, rows in
            if !block.hasGap(columns: columns, rows: rows) { count += columns.count * rows.count }
        }
        return count == window.count
    }

    /// The value of all the window's cells, where it is known without reading them that they are alike.
    mutating func sureValue(of window: CellWindow, level: Int, component: Int) throws -> Float? {
        var first: Float?
        var count = 0
        try forEachPart(of: window, level: level, component: component) { block, _, columns, rows in
            let value = first ?? block.value(column: columns.lowerBound, row: rows.lowerBound)
            first = value
            if block.isSurelyAll(value.bitPattern, columns: columns, rows: rows) { count += columns.count * rows.count }
        }
        return count == window.count ? first : nil
    }

    private mutating func forEachPart(
        of window: CellWindow, level: Int, component: Int,
        _ visit: (CellBlock, _ offset: Int, _ columns: Range<Int>, _ rows: Range<Int>) -> Void
    ) throws {
        let side = CellBlock.side
        let grid = levels[level]
        let rows = window.rows.clamped(to: 0..<grid.height)
        guard let lastRow = rows.last else { return }
        try grid.forEachRun(of: window.columns) { offset, run in
            for y in rows.lowerBound / side...lastRow / side {
                let key = BlockKey(level: level, component: component, x: run.lowerBound / side, y: y)
                visit(try block(key), offset, run, rows.clamped(to: y * side..<(y + 1) * side))
            }
        }
    }

    private mutating func block(_ key: BlockKey) throws -> CellBlock {
        if let last, last.key == key { return last.block }
        if held.count >= Self.mostHeld, held[key] == nil { held.removeAll(keepingCapacity: true) }
        let block = try held[key] ?? supply(key) ?? .noData
        held[key] = block
        last = (key, block)
        return block
    }
}

extension [Float] {
    /// From the eastward components of a vector, as far as `north` goes.
    mutating func becomeSpeeds(north: [Float]) {
        for index in north.indices {
            self[index] = (self[index] * self[index] + north[index] * north[index]).squareRoot()
        }
    }
}
