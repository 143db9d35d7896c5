import Drawing
import Geo
import Raster
import TileCache
import Timelines

/// A source's tiles as one layer of a map. It is specialised for pictures, to spare small maps the generic calls.
struct RasterLayer<Painter: RasterPainter>: MapLayer {
    typealias Tiles = Painter.Tiles

    private let source: ResolvedScene.Source
    private let painter: Painter
    private let layout: TileLayout
    /// Nil for a source without time.
    private let frames: FrameChoice?
    private let options: RasterOptions
    private let extent: RasterExtent
    /// The distinct frames to fetch; nil stands for a source without time.
    private let fetched: [Frame?]

    init(
        source: ResolvedScene.Source, painter: Painter, layout: TileLayout, frames: FrameChoice?, options: RasterOptions
    ) {
        self.source = source
        self.painter = painter
        self.layout = layout
        self.frames = frames
        self.options = options
        extent = RasterExtent(of: source, role: options.role, in: layout.viewport)
        fetched = frames.map { Set($0.picks.compactMap(\.frame)).sorted { $0.time > $1.time } } ?? [nil]
    }

    var pass: Pass { options.pass }
    var cost: LayerCost { layout.cost(frames: frameCount) + LayerCost(imagePasses: 1) }

    var needs: [TileDemand<Painter.Decoder.Content>] {
        @_specialize(where Painter == PicturePainter) get {
            let addresses = layout.addresses
            return fetched.map { frame in
                TileDemand(
                    source: source.definition, decoder: painter.decoder, frame: frame, density: layout.density,
                    addresses: addresses)
            }
        }
    }

    var hidesAllBeneath: Bool {
        replacesBackdrop && extent.coverage == .all
    }

    @_specialize(where Painter == PicturePainter)
    func completeness(with gathered: [Tiles]) -> Completeness {
        gathered.isEmpty ? .failed : Completeness(gathered)
    }

    @_specialize(where Painter == PicturePainter)
    func prepare(with gathered: [Tiles], in context: RenderContext) -> PreparedLayer {
        var annotations = Annotations()
        let time = frames?.picks.first?.frame?.time
        annotations.add(
            source.definition, time: time, isSettled: time != nil && frames?.lifetime == nil, tiles: gathered)
        if options.role == .base || source.definition.isOpaque {
            annotations.warnOfAbsentTiles(source.definition, tiles: gathered)
        }
        annotations.layers[0].isForecast = frames?.picks.first?.isForecast ?? false
        frames?.describe(layer: source.name, in: &annotations)
        annotations.addPanels(of: source, frames: frames) { frame in
            tiles(ofFrame: frame, in: gathered).map { Completeness([$0]) } ?? .failed
        }
        describeLacks(in: gathered, to: &annotations)
        annotations.tellOfSubstitutes { tiles(ofFrame: $0, in: gathered) }
        let paint = LayerPaint(changesOverTime: frameCount > 1) { frame, _, emit in
            let stamps =
                try tiles(ofFrame: frame, in: gathered).map { try self.stamps(of: $0, in: context) }
                ?? extent.marks(onGaps: extent.areas)
            for stamp in stamps + extent.tintOutside() { try emit(stamp) }
        }
        return PreparedLayer(annotations: annotations, paint: paint)
    }

    private var frameCount: Int { frames?.picks.count ?? 1 }

    private var replacesBackdrop: Bool {
        let isOpaque = Painter.keepsOpacity && source.definition.isOpaque && !source.definition.isSparse
        return isOpaque && options.alpha == 1 && options.blend == .normal
    }

    private func describeLacks(in gathered: [Tiles], to annotations: inout Annotations) {
        // A missing tile has no data either, but that is told as what it is.
        let found = gathered.filter { $0.missingCount == 0 && !layout.isEmpty }.map {
            painter.coverage(of: $0, layout: layout)
        }
        let lacks = RasterLacks(source: source, role: options.role)
        lacks.describe(found.reduce(extent.coverage, min), in: &annotations)
        lacks.describe(gathered, layout: layout, hasTime: frames != nil, in: &annotations)
    }

    /// Nil where the layer has no frame for that time.
    private func tiles(ofFrame frame: Int, in gathered: [Tiles]) -> Tiles? {
        fetched.firstIndex(of: frames?.picks[frame].frame).map { gathered[$0] }
    }

    private func stamps(of tiles: Tiles, in context: RenderContext) throws -> [Stamp] {
        let stamps = try pictures(of: tiles, in: context).clipped(to: extent.areas).map(options.applied)
        if tiles.missingCount > 0 { return stamps + extent.marks(onGaps: layout.gaps(in: tiles)) }
        guard replacesBackdrop, options.role == .overlay else { return stamps }
        // The layers beneath may not have been fetched, so they must not show through where they were.
        return extent.areas.flatMap { Stamp.replacing($0, with: options.background) } + stamps
    }

    /// The layer's pixels: its very tiles where they can be used as they are.
    private func pictures(of tiles: Tiles, in context: RenderContext) throws -> [Stamp] {
        guard !layout.isEmpty else { return [] }
        if layout.viewport.mesh != nil {
            let isBasemap = options.role == .base || options.role == .inStyle || source.definition.isOpaque
            let image = try painter.draped(
                tiles, layout: layout, resampling: options.resampling, fillsPoles: isBasemap, checkpoint: context.turn)
            guard let image else { return [Stamp(clip: PixelRect(layout.viewport))] }
            options.changePixels(of: image, scale: layout.viewport.scale)
            return [Stamp(Picture(image))]
        }
        if !options.changesPixels,
            let copies = painter.copies(of: tiles, layout: layout, resampling: options.resampling)
        {
            return copies
        }
        let image = painter.image(of: tiles, layout: layout, resampling: options.resampling)
        options.changePixels(of: image, scale: layout.viewport.scale)
        return [Stamp(Picture(image))]
    }
}
