import Fields
import Testing

/// Where cells are alike, a map is drawn without reading them. That short cut must lose no rain.
struct PlainGroundTests {
    private static let (side, cell) = (300, 0.01)

    private func latitude(ofRow row: Double) -> Double { (Double(Self.side) - row - 0.5) * Self.cell }
    private func longitude(ofColumn column: Double) -> Double { (column + 0.5) * Self.cell }

    /// At the corners and in the middle of plots of 16 cells, and of blocks of 256.
    @Test func aLoneWetCellIsSeenWhereverItLies() throws {
        let wet: Set<SIMD2<Int>> = [[15, 15], [48, 16], [16, 79], [95, 64], [136, 136], [255, 200], [200, 256]]
        let grid = try GridFixture()
        let frame = try grid.ingest(Self.side, Self.side, west: 0, south: 0, cell: Self.cell) {
            wet.contains([$0, $1]) ? 8 : 0
        }
        for place in wet.map({ SIMD2<Double>($0) }) {
            let (north, east) = (latitude(ofRow: place.y), longitude(ofColumn: place.x))
            #expect(try abs(grid.value(north, east, frame) - 8) < 0.01, "\(place)")
            #expect(try grid.value(north, east + 4 * Self.cell, frame) == 0, "\(place)")
        }
    }

    @Test(arguments: [32, 256]) func halfwayBetweenTwoPlainAreasIsTheirMean(column: Int) throws {
        let grid = try GridFixture()
        let frame = try grid.ingest(Self.side, Self.side, west: 0, south: 0, cell: Self.cell) { x, _ in
            x < column ? 2 : 6
        }
        let value = try grid.value(latitude(ofRow: 40), longitude(ofColumn: Double(column) - 0.5), frame)
        #expect(abs(value - 4) < 0.01)
    }
}
