import Foundation
import Geo
import Raster
import TileCache
import TileSources

/// Which of a source's tiles a view needs, and how they get into the image: as copies, or through a homography.
struct TileLayout: Sendable {
    /// Rows of the image that share a level. Only a pitched view has more than one band.
    struct Band: Sendable {
        let rect: PixelRect
        let block: TileBlock
    }

    /// How far the smooth filter reads around a position, in a tile's pixels.
    private static let filterRadius = 2.0

    /// A distant sheet is left out if it would take tiles of more than this many levels down.
    static let mostLevelsDown = 3

    let viewport: Viewport
    let density: Int
    /// A tile's side in its own pixels.
    let tileSide: Int
    /// A warped view has none.
    private(set) var bands: [Band] = []
    /// Of a warped view: the layout of each sheet that the source has tiles for.
    private(set) var sheets: [TileAddress: TileLayout] = [:]
    /// Whether the source starts at too fine a level for some of those.
    private(set) var lacksDistance = false
    private let areas: [BoundingBox]

    /// - Parameter rim: How many of a tile's pixels are read around each that is shown.
    init(source: SourceDefinition, viewport: Viewport, rim: Double) {
        self.viewport = viewport
        areas = source.coveredAreas
        density = Self.density(of: source, in: viewport)
        tileSide = Self.tileSide(of: source, in: viewport)
        guard let mesh = viewport.mesh else {
            layBands(offset: Self.levelOffset(of: source, in: viewport), rim: rim, choose: source.level)
            return
        }
        for sheet in mesh.sheets where sheet.cell.isInSquareWorld {
            guard areas.contains(where: { $0 == .world || $0.intersects(sheet.cell.wrapped) }) else { continue }
            if source.zoomRange.lowerBound - sheet.cell.z > Self.mostLevelsDown {
                lacksDistance = true
            } else {
                sheets[sheet.cell] = TileLayout(source: source, viewport: sheet.viewport, rim: rim)
            }
        }
    }

    var isEmpty: Bool { bands.isEmpty && sheets.isEmpty }

    /// False where the view is too far out for the source.
    static func reaches(_ source: SourceDefinition, _ viewport: Viewport) -> Bool {
        let lowest = source.zoomRange.lowerBound
        return lowest == 0
            || (viewport.detailZoom + max(0, levelOffset(of: source, in: viewport))).rounded() >= Double(lowest)
    }

    static func tileSide(of source: SourceDefinition, in viewport: Viewport) -> Int {
        source.tileSize * density(of: source, in: viewport)
    }

    private static func density(of source: SourceDefinition, in viewport: Viewport) -> Int {
        min(Int(viewport.scale.rounded(.up)), source.maxScale)
    }

    /// From the view's zoom to the source's level.
    private static func levelOffset(of source: SourceDefinition, in viewport: Viewport) -> Double {
        let forSize = -log2(Double(source.tileSize) / 256)
        let density = density(of: source, in: viewport)
        let lacking = viewport.scale / Double(density)
        guard lacking > 1 else { return forSize }
        // Density that the source lacks comes from deeper levels, at the price of smaller lettering.
        return forSize + max(density == 1 ? 1 : 0, log2(lacking).rounded(.down))
    }

    /// - Parameter choose: From the level that is wanted to one that exists.
    private mutating func layBands(offset: Double, rim: Double, choose: (Int) -> Int) {
        func levelAt(row: Int) -> Int {
            let wanted = Int((viewport.zoom(atRow: Double(row) + 0.5) + offset + 0.5).rounded(.down))
            return choose(wanted)
        }

        var top = 0
        while top < viewport.height {
            let level = levelAt(row: top)
            let change = viewport.pitch == 0 ? nil : (top..<viewport.height).first { level != levelAt(row: $0) }
            let rows = top..<(change ?? viewport.height)
            let reach: Double = rim + (isCopy(level: level) ? 0 : Self.filterRadius * max(1, shrinkage(level)))
            let outline = viewport.footprint(rows: rows)
            if let block = TileBlock(level: level, around: outline, margin: min(1, reach / Double(tileSide))) {
                bands.append(
                    Band(rect: PixelRect(x: 0, y: top, width: viewport.width, height: rows.count), block: block))
            }
            top = rows.upperBound
        }
    }

    func cost(frames: Int) -> LayerCost {
        let count = frames * (sheets.isEmpty ? bands.reduce(0) { $0 + $1.block.count } : addresses.count)
        return LayerCost(tileCount: count, tileBytes: count * tileSide * tileSide * 4)
    }

    /// The pixels, before scale, over which one of a tile's is spread at the view's centre.
    var enlargement: Double {
        let level = bands.last?.block.level ?? sheets.values.flatMap(\.bands).map(\.block.level).max()
        return level.map { 1 / shrinkage($0) / viewport.scale } ?? 1
    }

    /// Each tile once, leaving out those outside the source's bounds.
    var addresses: [TileAddress] {
        let all = bands + (viewport.mesh?.sheets.flatMap { sheets[$0.cell]?.bands ?? [] } ?? [])
        let cells = all.flatMap(\.block.cells)
        var seen = Set<TileAddress>(minimumCapacity: cells.count)
        return cells.compactMap { cell in
            guard let cell, areas.contains(where: { $0 == .world || $0.intersects(cell) }), seen.insert(cell).inserted
            else { return nil }
            return cell
        }
    }

    /// The pixels whose tiles are missing.
    func gaps<Content>(in tiles: GatheredTiles<Content>) -> [PixelRect] {
        guard viewport.mesh == nil else {
            let missing = addresses.filter { if case .missing = tiles.tiles[$0] { true } else { false } }
            // A sheet's rim may touch a tile of a level that is not shown there.
            return (viewport.mesh?.sheets ?? []).flatMap { sheet -> [PixelRect] in
                let own = Set(sheets[sheet.cell]?.addresses ?? []).intersection(missing)
                return own.flatMap { sheet.area.overlaps($0.worldRect) }.flatMap(viewport.spans(inside:)).map(
                    PixelRect.init)
            }
        }
        return bands.flatMap { band in
            band.block.cells.enumerated().flatMap { index, address -> [PixelRect] in
                guard let address, case .missing = tiles.tiles[address] else { return [] }
                return viewport.spans(inside: band.block.square(at: index)).map {
                    PixelRect($0).intersection(band.rect)
                }
            }
        }
    }

    /// A stamp for each of a band's cells, empty ones too; nil unless its tiles can be copied.
    func stamps(copying pictures: @autoclosure () -> [Picture?], in band: Band) -> [Stamp]? {
        guard isCopy(level: band.block.level) else { return nil }
        let matrix = matrix(of: band)
        let left = -Int(matrix[2].rounded())
        let top = -Int(matrix[5].rounded())
        return pictures().enumerated().map { index, picture in
            let (row, column) = index.quotientAndRemainder(dividingBy: band.block.columns.count)
            let place = PixelRect(
                x: left + column * tileSide, y: top + row * tileSide, width: tileSide, height: tileSide)
            return Stamp(picture: picture, x: place.x, y: place.y, clip: place)
        }
    }

    /// A band's cells side by side.
    func mosaic<Tile>(of tiles: [Tile?], in band: Band) -> Mosaic<Tile> {
        Mosaic(columns: band.block.columns.count, rows: band.block.rows.count, tileSide: tileSide, tiles: tiles)
    }

    /// A band's cells, ready to be resampled into the image.
    func warped<Tile>(_ tiles: [Tile?], in band: Band, resampling: Resampling) -> WarpedMosaic<Tile> {
        WarpedMosaic(
            mosaic(of: tiles, in: band), area: band.rect, homography: Homography(matrix(of: band)),
            resampling: isCopy(level: band.block.level) ? .nearest : resampling)
    }

    /// The same for an image that has one pixel for each `step` of the view's, read from the nearest.
    func sampled<Tile>(_ tiles: [Tile?], in band: Band, step: Int) -> WarpedMosaic<Tile> {
        let rows = matrix(of: band).enumerated().map { index, entry in index % 3 == 2 ? entry : entry * Double(step) }
        return WarpedMosaic(
            mosaic(of: tiles, in: band), area: band.rect.thinned(by: step), homography: Homography(rows),
            resampling: .nearest)
    }

    /// From the image's pixels to those of a band's tiles laid side by side.
    private func matrix(of band: Band) -> [Double] {
        let side = Double(tileSide)
        let origin = ImagePoint(
            x: Double(band.block.columns.lowerBound) * side, y: Double(band.block.rows.lowerBound) * side)
        return viewport.homography(toWorldOfSize: side * Double(1 << band.block.level), origin: origin)
    }

    /// Whether the tiles of a level land on whole pixels at their own size.
    private func isCopy(level: Int) -> Bool {
        viewport.isSnapped && shrinkage(level) == 1
    }

    /// A tile's pixels for each of the image's.
    private func shrinkage(_ level: Int) -> Double {
        Double(tileSide << level) / viewport.worldSize
    }
}
