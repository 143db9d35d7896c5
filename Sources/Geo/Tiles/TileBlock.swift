/// The rectangle of tiles of one level around a convex piece of ground. Columns run on past the antimeridian.
package struct TileBlock: Sendable, Equatable {
    package let level: Int
    package let columns: Range<Int>
    package let rows: Range<Int>
    private let outline: [WorldPoint]
    private let margin: Double

    /// - Parameters:
    ///   - outline: The ground, clockwise.
    ///   - margin: How far around it tiles are still wanted, in tiles.
    package init?(level: Int, around outline: [WorldPoint], margin: Double) {
        let count = Double(1 << level)
        // A view that ends on a tile's edge must not reach the next tile by a rounding error.
        guard let box = WorldRect(around: outline)?.insetBy((1e-6 - margin) / count) else { return nil }
        let (top, bottom) = (max(0, (box.minY * count).rounded(.down)), min(count, (box.maxY * count).rounded(.up)))
        let (left, right) = ((box.minX * count).rounded(.down), (box.maxX * count).rounded(.up))
        guard top < bottom, left < right else { return nil }
        self.level = level
        self.outline = outline
        self.margin = margin
        rows = Int(top)..<Int(bottom)
        columns = Int(left)..<Int(right)
    }

    package var count: Int { columns.count * rows.count }

    /// Row by row, each cell's tile; nil where a turned view does not reach the cell.
    package var cells: [TileAddress?] {
        (0..<count).map { index in
            let tile = tile(at: index)
            return touches(tile.worldRect) ? tile.wrapped : nil
        }
    }

    /// Where the cell at an index of `cells` lies.
    package func square(at index: Int) -> WorldRect { tile(at: index).worldRect }

    private func tile(at index: Int) -> TileAddress {
        TileAddress(z: level, x: columns.lowerBound + index % columns.count, y: rows.lowerBound + index / columns.count)
    }

    private func touches(_ square: WorldRect) -> Bool {
        let reach = square.insetBy(-margin * square.width)
        return outline.indices.allSatisfy { index in
            let (from, to) = (outline[index], outline[(index + 1) % outline.count])
            let (alongX, alongY) = (to.x - from.x, to.y - from.y)
            // The corner that lies farthest to the inner side of this edge.
            let (x, y) = (alongY > 0 ? reach.minX : reach.maxX, alongX > 0 ? reach.maxY : reach.minY)
            return alongX * (y - from.y) >= alongY * (x - from.x)
        }
    }
}
