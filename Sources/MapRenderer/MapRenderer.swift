import Codecs
import Looks
import Scene
import Support
import TileCache
import TileSources

/// A finished image and what it shows.
public struct RenderedMap: Sendable {
    public let bytes: [UInt8]
    public package(set) var report: MapReport
}

/// Turns scenes into images. Make one and share it: it holds the tile cache, and any number of threads may call it.
public final class MapRenderer: Sendable {
    private let sharedSettings: Boxed<RendererSettings>
    package let cache: TileCache
    package let scheduler: Scheduler
    let memory: MemoryBudget
    /// For async callers, since waiting for tiles would starve Swift's few task threads.
    let threads: ThreadPool
    let timeout: Double

    public convenience init(settings: RendererSettings = RendererSettings()) {
        self.init(settings: settings, requestThreads: 128, timeout: 60)
    }

    /// - Parameters:
    ///   - poolSize: For a server's worker, how many workers share the memory budgets and the cores.
    ///   - timeout: Seconds after which an unfinished map is given up.
    package init(settings: RendererSettings, poolSize: Int? = nil, requestThreads: Int, timeout: Double) {
        sharedSettings = Boxed(wrappedValue: settings)
        self.timeout = timeout
        cache = TileCache(settings: settings.cache, processes: poolSize ?? 1, requestThreads: requestThreads)
        scheduler = Scheduler(poolSize: poolSize)
        memory = MemoryBudget(bytes: settings.limits.imageMemory / (poolSize ?? 1))
        threads = ThreadPool(name: "render", limit: requestThreads)
    }

    /// Blocks until the image is ready. A failing source degrades the map, and the report says how.
    public func render(_ scene: Scene, as encoding: Encoding = Encoding()) throws(RenderError) -> RenderedMap {
        try render(scene, as: encoding, within: nil)
    }

    /// The report of the image that `render` would give, with the values of its fields.
    public func describe(_ scene: Scene) throws(RenderError) -> MapReport {
        try describe(scene, within: nil)
    }

    /// - Parameter budget: Nil for the renderer's own timeout, from now.
    package func render(_ scene: Scene, as encoding: Encoding, measuring: Bool = false, within budget: TimeBudget?)
        throws(RenderError)
        -> RenderedMap
    {
        try run(scene, encoding: encoding, measuring: measuring, within: budget ?? makeBudget())
    }

    package func describe(_ scene: Scene, within budget: TimeBudget?) throws(RenderError) -> MapReport {
        try run(scene, encoding: nil, within: budget ?? makeBudget()).report
    }

    package var settings: RendererSettings { _read { yield sharedSettings.wrappedValue } }

    /// Whether an ordinary map that came now would get a core with time to spare.
    package var hasRoom: Bool { scheduler.ordinary.expectedWait < timeout / 2 }

    /// It takes no turn, so that an overloaded server can still say so.
    package func render(_ notice: Notice, as format: ImageFormat) throws(RenderError) -> [UInt8] {
        do { return try ImageEncoder.encode(notice.draw(), as: format) } catch { throw RenderError(wrapping: error) }
    }

    /// A source's legend alone, in the scene's scale and units; nil if it has none.
    package func legend(of name: String, like scene: Scene, within budget: TimeBudget? = nil) throws(RenderError)
        -> [UInt8]?
    {
        try require(scene.scale, in: 1...4, parameter: "scale")
        var scene = scene
        scene.wording = settings.translations.wording(locale: scene.locale, language: scene.language)
        let source = try settings.catalog.source(named: name, parameter: "legend")
        return try withContext(within: budget ?? makeBudget()) { context -> [UInt8]? in
            guard let legend = try legend(of: source, in: context) else { return nil }
            let panel = LegendPanel(legend: legend, units: scene.units)
            let pen = PanelPen(theme: settings.themes.asked(by: scene), for: scene)
            return try ImageEncoder.encode(panel.draw(with: pen).images[0], as: .png)
        }
    }

    /// A grid with no ramp of its own has that of its latest frame, unless it depends on the view.
    private func legend(of source: SourceDefinition, in context: RenderContext) throws -> Legend? {
        let look = settings.catalog.look(of: source)
        guard look.legend == nil, source.content == .values else { return look.legend }
        var scene = Scene(width: 1, height: 1)
        scene.base = .transparent
        scene.layers = [Layer(.overlay(Overlay(source: source.name)))]
        var resolved = try ResolvedScene(ValidScene(scene, encoding: nil, limits: settings.limits), in: context)
        try resolved.openFields(at: MapClock(resolved), in: context)
        let shown = resolved.sources.first?.fields?.distinct.first
        return shown?.look.awaitsValues == false ? shown?.look.legend : nil
    }

    /// Does the work once it has a core.
    func withContext<Value>(within budget: TimeBudget, _ work: (inout RenderContext) throws -> Value)
        throws(RenderError) -> Value
    {
        do {
            return try scheduler.withTurn(within: budget) { turn -> Value in
                var context = RenderContext(settings: sharedSettings, cache: cache, turn: turn, timeout: timeout)
                return try work(&context)
            }
        } catch {
            throw RenderError(wrapping: error)
        }
    }

    func makeBudget() -> TimeBudget { TimeBudget(until: Deadline(after: timeout)) }
}
