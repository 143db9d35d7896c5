/// A tile in the XYZ scheme: row 0 is at the north.
public struct TileAddress: Sendable, Hashable, CustomStringConvertible {
    /// Every level that a source may have.
    public static let zoomRange = 0...26

    public let z: Int
    public let x: Int
    public let y: Int

    public init(z: Int, x: Int, y: Int) {
        self.z = z
        self.x = x
        self.y = y
    }

    /// Every valid address fits in one word, which is quicker to hash than three.
    public func hash(into hasher: inout Hasher) { hasher.combine(z &<< 56 ^ x &<< 28 ^ y) }

    public var description: String { "\(z)/\(x)/\(y)" }

    /// In the first copy of the world.
    package var wrapped: TileAddress { TileAddress(z: z, x: x & (1 << z - 1), y: y) }

    /// The row counted from the south, as TMS and MBTiles do.
    package var flippedY: Int { (1 << z) - 1 - y }

    package var parent: TileAddress? { z > 0 ? TileAddress(z: z - 1, x: x >> 1, y: y >> 1) : nil }

    /// North-west, north-east, south-west, south-east.
    package var children: [TileAddress] {
        let (left, top) = (x * 2, y * 2)
        return [(0, 0), (1, 0), (0, 1), (1, 1)].map { TileAddress(z: z + 1, x: left + $0, y: top + $1) }
    }

    package var quadkey: String {
        (0..<z).reversed().map { (level: Int) -> String in
            let (column, row): (Int, Int) = (x >> level & 1, y >> level & 1)
            return String(column + 2 * row)
        }.joined()
    }

    package var worldRect: WorldRect {
        let side = 1 / Double(1 << z)
        return WorldRect(
            minX: Double(x) * side, minY: Double(y) * side, maxX: Double(x + 1) * side, maxY: Double(y + 1) * side)
    }

    /// West, south, east and north in EPSG:3857 metres.
    package var metres: [Double] {
        let rect = worldRect
        return [rect.minX - 0.5, 0.5 - rect.maxY, rect.maxX - 0.5, 0.5 - rect.minY].map { $0 * WorldPoint.equator }
    }
}
