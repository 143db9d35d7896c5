import Fields
import Geo
import Raster
import Support
import TileCache

/// A field's numbers as colours, in one layer of a map. Beneath a chart's lines and marks, it shows only their gaps.
struct FieldLayer: MapLayer {
    /// What one frame of the image draws.
    private struct View {
        let shown: ShownField
        let mesh: FieldCover
    }

    /// A period that has less than this share of its frames is hatched, and not only flagged.
    private static let leastPlainCover = 0.9

    let needs: [CellDemand]
    private let source: ResolvedScene.Source
    private let fields: ShownFields
    private let options: RasterOptions
    private let extent: RasterExtent
    /// One for each need. Frames of a loop may share one.
    private let views: [View]
    /// Whether the report is to say what values are in view.
    private let tellsRange: Bool
    /// Whether it shades what lies outside coverage.
    private let tints: Bool
    /// Its needs follow those of the views.
    private let phases: PhaseColors?

    init(
        _ source: ResolvedScene.Source, fields: ShownFields, options: RasterOptions, viewport: Viewport,
        tellsRange: Bool, tints: Bool = true, phases: PhaseColors? = nil
    ) {
        self.tints = tints
        self.phases = phases
        self.tellsRange = tellsRange
        self.source = source
        self.fields = fields
        self.options = options
        extent = RasterExtent(of: source, role: options.role, in: viewport)
        let isDrawn = source.isDrawn && !extent.areas.isEmpty
        let distinct = isDrawn ? fields.distinct : []
        // Where it paints nothing, a few nodes tell its coverage, unless some would lie in the sky or beside the world.
        let nodes = tints || tellsRange || viewport.mesh?.depths != nil ? nil : ImageLattice(over: viewport, spacing: 4)
        views = distinct.map { shown in
            let mesh = FieldCover(
                shown.field, in: viewport, resampling: options.resampling, frameCount: distinct.count, nodes: nodes)
            return View(shown: shown, mesh: mesh)
        }
        needs =
            views.map { CellDemand($0.mesh.blocks, of: $0.shown.field, from: source.definition) }
            + (phases?.needs ?? [])
    }

    var pass: Pass { options.pass }
    var cost: LayerCost {
        needs.reduce(LayerCost(imagePasses: source.options.drawing == .fill ? 1 : 0)) { $0 + $1.cost }
    }

    func completeness(with cells: [GatheredCells]) -> Completeness {
        guard !fields.distinct.isEmpty else { return .failed }
        return fields.frames.contains { $0 == nil } ? .partial : Completeness(Array(cells.prefix(views.count)))
    }

    func prepare(with gathered: [GatheredCells], in context: RenderContext) throws -> PreparedLayer {
        let (cells, types) = (Array(gathered.prefix(views.count)), Array(gathered.dropFirst(views.count)))
        var annotations = Annotations()
        var looks = views.map(\.shown.look)
        let values = try valuesInView(cells, in: context)
        for index in looks.indices { looks[index].fit(to: values) }
        annotations.add(
            fields, of: source, look: looks.first, isInView: !source.isDrawn || cells.contains { $0.wantedCount > 0 })
        annotations.addTimes(of: fields, name: source.label) { view(ofFrame: $0).map { Completeness([cells[$0]]) } }
        guard source.isDrawn else { return PreparedLayer(annotations: annotations) }

        annotations.tellOfLacking(cells, in: source.name)
        if !fields.distinct.isEmpty {
            RasterLacks(source: source, role: options.role).describe(try coverage(cells, in: context), in: &annotations)
        }
        if !tints { annotations.notes = [] }
        if let look = looks.first { tell(of: values, under: look, in: &annotations) }
        if let phases {
            annotations.legends = annotations.legends.flatMap { layer, legend in
                Phase.allCases.reversed().map { (layer, phases.legend(legend, for: $0)) }
            }
            try phases.describe(types, in: &annotations, context: context)
        }
        let paint = LayerPaint(changesOverTime: fields.frames.count > 1) { [looks] frame, _, emit in
            if let index = view(ofFrame: frame) {
                let painter = painter(of: looks[index], frame: frame, types: types, cache: context.cache)
                try draw(views[index], cells: cells[index], with: painter, in: context, emit: emit)
            } else {
                for stamp in extent.marks(onGaps: extent.areas) { try emit(stamp) }
            }
            for stamp in tints ? extent.tintOutside() : [] { try emit(stamp) }
        }
        return PreparedLayer(annotations: annotations, paint: paint)
    }

    private func painter(of look: FieldLook, frame: Int, types: [GatheredCells], cache: TileCache) -> FieldPainter {
        let noData = tints ? source.look.noDataColor : .clear
        guard !source.isChart else { return FieldPainter(ramp: ColorRamp(stops: []), noData: noData) }
        guard let phases else { return FieldPainter(ramp: look.ramp, noData: noData) }
        let ramps = Dictionary(uniqueKeysWithValues: Phase.allCases.map { ($0, phases.ramp(look.ramp, for: $0)) })
        return FieldPainter(
            ramp: phases.ramp(look.ramp, for: .rain), noData: noData,
            phases: phases.sampler(ofFrame: frame, cells: types, cache: cache).map { (ramps, $0, $1) })
    }

    private func view(ofFrame frame: Int) -> Int? {
        views.firstIndex { $0.shown.field.identity == fields.frames[frame]?.field.identity }
    }

    /// Empty where nothing depends on them.
    private func valuesInView(_ cells: [GatheredCells], in context: RenderContext) throws -> ValuesInView {
        var values = ValuesInView()
        guard let first = views.first?.shown else { return values }
        let isForAll = first.look.awaitsValues && !source.isChart || first.field.quantity.kind == .category
        let count = isForAll ? views.count : tellsRange ? 1 : 0
        // A frame in another unit is only drawn with the ramp that the others set.
        for (view, cells) in zip(views.prefix(count), cells) where view.shown.field.quantity == first.field.quantity {
            try values.add(view.mesh, from: cells.reader(keepingIn: context.cache), checkpoint: context.turn)
        }
        return values
    }

    private func tell(of values: ValuesInView, under look: FieldLook, in annotations: inout Annotations) {
        let unnamed = values.codes.filter { $0 != 0 && look.scale.categories[$0] == nil }.sorted()
        if !look.scale.categories.isEmpty, !unnamed.isEmpty {
            let codes = unnamed.prefix(8).map(String.init).joined(separator: ", ") + (unnamed.count > 8 ? ", …" : "")
            annotations.warn("\(source.name): codes that have no category are not drawn: \(codes)")
        }
        guard tellsRange, let range = values.range else { return }
        annotations.layers[0].inView =
            look.scale.categories.isEmpty
            ? .range(
                look.reported(range.lowerBound)...look.reported(range.upperBound), areMeans: views[0].mesh.isReduced)
            : .categories(values.codes.sorted().compactMap { look.scale.categories[$0] })
    }

    /// Without a colour for it, a cell with no value means that there is nothing to show, and not that nobody looked.
    private func coverage(_ cells: [GatheredCells], in context: RenderContext) throws -> DataCoverage {
        guard source.look.noDataColor.alpha > 0 else { return extent.coverage }
        var least = extent.coverage
        // Missing cells and frames have no data either, but they are told as what they are.
        for (view, cells) in zip(views, cells) where cells.lacking.isEmpty && view.shown.covered > 0 {
            var sampler = FieldSampler(cells.reader(keepingIn: context.cache))
            var (hasData, hasGap) = (false, false)
            for square in view.mesh.squares where !(hasData && hasGap) {
                try context.turn.check()
                let found = try sampler.presence(in: square)
                hasData = hasData || found.hasData
                hasGap = hasGap || found.hasGap
            }
            least = min(least, !hasData ? .nothing : hasGap ? .part : .all)
        }
        return least
    }

    private func draw(
        _ view: View, cells: GatheredCells, with painter: FieldPainter, in context: RenderContext,
        emit: (Stamp) throws -> Void
    ) throws {
        func lay(_ stamp: Stamp) throws {
            if stamp.picture == nil, options.blend.ignoresTransparency { return }
            for part in [stamp].clipped(to: extent.areas) {
                try emit(source.isChart ? part : options.applied(to: part))
            }
        }
        let reader = cells.reader(keepingIn: context.cache)
        if options.changesPixels, !source.isChart {
            let image = Bitmap(width: extent.viewport.width, height: extent.viewport.height)
            try painter.emitStamps(of: view.mesh, from: reader, checkpoint: context.turn) { stamp in
                image.apply(stamp)
                try context.turn.check()
            }
            options.changePixels(of: image, scale: extent.viewport.scale)
            try lay(Stamp(Picture(image)))
        } else {
            try painter.emitStamps(of: view.mesh, from: reader, checkpoint: context.turn, lay)
        }
        var gaps = cells.lacking.isEmpty ? [] : view.mesh.rects(needing: cells.lacking)
        if view.shown.covered < Self.leastPlainCover || !tints && !gaps.isEmpty { gaps = extent.areas }
        guard !gaps.isEmpty else { return }
        for stamp in extent.marks(onGaps: gaps) { try emit(stamp) }
    }
}
