import Foundation
import Geo
import Ground
import Raster
import Style
import TileCache

extension GroundRun {
    /// A sheet's pixels for each of the image's, so that lines stay sharp once they are resampled.
    private static let oversampling = 1.4
    /// How far a circle may reach into the next sheet, as a share of that sheet.
    private static let circleReach = 0.25

    /// The run as a warped view sees it, which is kept for the next map of that view; `Picture.blank` if it is empty.
    func draped(over mesh: ViewMesh, from data: StyleData, in context: RenderContext) throws -> Picture {
        let (world, tiles) = (BoundingBox.world.worldRect, data.allTiles(for: steps.map(\.layer)))
        let sources = key(of: world, reaching: world.insetBy(-.infinity), among: tiles, from: data)
        let name = "warped ground \(recipeHash) \(view.viewport.meshIdentity) \(data.gaps.hashValue) \(sources)"
        if let kept: Picture = context.cache.derived.kept(name) { return kept }
        let picture = try image(over: mesh, of: tiles, from: data, in: context).map { Picture($0) } ?? .blank
        context.cache.derived.keep(picture, for: name)
        return picture
    }

    /// Each sheet is painted whole, and kept for other views of about this scale.
    private func image(over mesh: ViewMesh, of tiles: [FeatureTile], from data: StyleData, in context: RenderContext)
        throws -> Bitmap?
    {
        // Widths change so little within a quarter of a zoom that views may share their sheets.
        let zoom = (view.zoom * 4).rounded(.down) / 4
        let name = "draped \(recipeHash) \(zoom)"
        let viewport = view.viewport
        return try mesh.draped(fillsPoles: hasBackground || hasOnlyFills, checkpoint: context.turn) { sheet in
            guard sheet.cell.isInSquareWorld else { return nil }
            let square = sheet.cell.worldRect
            let window = square.insetBy(hasCircles ? -Self.circleReach * square.width : 0)
            let side = max(4, exp2((log2(Self.oversampling * sheet.size) * 4).rounded() / 4).rounded())
            // Lines keep their width on the plane, so they narrow with distance, but not with a projection's scale.
            let onPlane = viewport.warp?.transform.planeSide(of: square) ?? sheet.size
            let scale = exp2((log2(viewport.scale * side / onPlane) * 16).rounded() / 16)
            let key = "\(name) \(side) \(scale) \(key(of: square, reaching: window, among: tiles, from: data))"
            let picture = try context.cache.derived.content(for: key) { () throws -> Picture in
                let own = Viewport(
                    center: square.center, zoom: log2(side / square.width / 256 / scale), width: Int(side),
                    height: Int(side), scale: scale, snaps: false)
                // Other maps may be waiting for it, so it must not wait for a core itself.
                return try self.picture(
                    of: own, zoom: zoom, from: data, window: window, checkpoint: context.turn.budget)
            }
            return Drapery(picture, over: square)
        }
    }

    private var hasOnlyFills: Bool { steps.allSatisfy { if case .fill = $0.layer.kind { true } else { false } } }
}
