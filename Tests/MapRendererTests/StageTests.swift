import Codecs
import Features
import Foundation
import Geo
import MapRenderer
import Raster
import Scene
import Support
import Testing

/// Each stage by itself, on the values of those before it.
struct StageTests {
    private let fixture: RendererFixture
    private var scene = RendererFixture.scene(width: 200, height: 160)
    private let origin = Coordinate(latitude: 0, longitude: 0)

    init() throws {
        fixture = try RendererFixture()
        scene.camera = Camera(center: origin, zoom: 3)
    }

    /// Runs the stages as far as they are asked for.
    private struct Stages {
        let scene: Scene
        let context: RenderContext
        let limits: Limits

        func resolved() throws -> ResolvedScene {
            try ResolvedScene(ValidScene(scene, encoding: nil, limits: limits), in: context)
        }
        func framed() throws -> FramedScene { try FramedScene(resolved(), in: context) }
        func plan() throws -> MapPlan { try MapPlan(framed(), in: context) }
        func gathered() throws -> GatheredMap { try GatheredMap(plan(), in: context) }
        func prepared() throws -> PreparedMap { try PreparedMap(gathered(), in: context) }
        func placed() throws -> PlacedMap { try PlacedMap(prepared(), in: context) }
        func painter() throws -> MapPainter { MapPainter(try placed(), in: context) }
    }

    private func run<Value>(within budget: TimeBudget = .unlimited, _ body: (Stages) throws -> Value) throws -> Value {
        let renderer = fixture.renderer
        return try renderer.scheduler.withTurn(within: budget) { turn in
            let settings = Boxed(wrappedValue: renderer.settings)
            let context = RenderContext(settings: settings, cache: renderer.cache, turn: turn)
            return try body(Stages(scene: scene, context: context, limits: renderer.settings.limits))
        }
    }

    private func overlay(_ source: String, level: Layer.Level = .belowLabels) -> Layer {
        var layer = Layer(.overlay(Overlay(source: source)))
        layer.level = level
        return layer
    }

    private func line(_ color: Color, width: Double = 10) -> Layer {
        let ends = [-10.0, 10].map { Coordinate(latitude: 0, longitude: $0) }
        return Layer(.shape(Shape(.geometry(Geometry(lines: [ends])), style: ShapeStyle(color: color, width: width))))
    }

    @Test mutating func validatingRefusesALoopAsJPEG() throws {
        scene.frames = 2
        let error = #expect(throws: RenderError.self) {
            try ValidScene(scene, encoding: Encoding(.jpeg), limits: Limits())
        }
        #expect(error?.parameter == "frames")
    }

    @Test mutating func resolvingNamesWhatIsUnknown() throws {
        scene.layers = [overlay("raim")]
        let error = #expect(throws: RenderError.self) { try run { try $0.resolved() } }
        #expect(error?.parameter == "overlay" && error?.description.contains("'rain'") == true)
    }

    @Test mutating func resolvingReportsAStyleThatItIgnores() throws {
        let feature = Feature(geometry: Geometry(points: [origin]), properties: ["marker-color": "reed"])
        scene.layers = [Layer(.shape(Shape(.features(FeatureCollection([feature])))))]
        #expect(try run { try $0.resolved().annotations.warnings } == ["geojson: ignored the marker-color 'reed'"])
    }

    @Test mutating func framingKeepsFittedMarkersClearOfTheLegend() throws {
        scene = RendererFixture.scene(width: 400, height: 300, overlays: ["heat"])
        let places = [origin, Coordinate(latitude: 3, longitude: 4)]
        scene.markers = places.map { Marker(at: $0) }
        let plain = try run { try $0.framed().viewport }
        scene.legend = .corner(.bottomLeft)
        let clear = try run { try $0.framed().viewport }
        // The legend is over 40 pixels tall, and stands 8 from the edge.
        #expect(try #require(plain.pixel(of: WorldPoint(origin))).y > 252)
        #expect(try #require(clear.pixel(of: WorldPoint(origin))).y < 252)
    }

    @Test mutating func planningPutsOutlinesAboveTheLastRaster() throws {
        scene.base = .named("standard")
        scene.layers = [
            overlay("graticule", level: .aboveLabels), line(.black), overlay("heat"), line(.black), line(.white),
        ]
        scene.markers = [Marker(at: origin)]
        // The style's sources are answered for beside its outlines.
        let expected: [Pass] = [
            .ground, .belowOutlines, .belowOutlines, .outlines, .outlines, .belowLabels, .labels, .aboveLabels,
            .markers,
        ]
        #expect(try run { try $0.plan().layers.map { $0.pass } } == expected)
    }

    @Test mutating func planningNeedsNoMemoryForEveryFrameOfALoop() throws {
        scene = Scene(
            camera: Camera(center: origin, zoom: 12), width: 2880, height: 2880, layers: [overlay("demo-radar")])
        scene.base = .transparent
        scene.frames = 48
        // All its frames together would take 1,519 MB.
        #expect(try run { try $0.plan().workingBytes } < 512 << 20)
    }

    @Test mutating func planningRefusesAMapThatNeedsMoreThanAllMemory() throws {
        scene = Scene(camera: Camera(center: origin, zoom: 5), width: 4096, height: 4096)
        scene.base = .transparent
        scene.layers = Array(repeating: overlay("heat"), count: 6)
        let error = #expect(throws: RenderError.self) { try run { try $0.plan() } }
        #expect(error?.description.contains("MB of memory") == true)
    }

    @Test mutating func gatheringLeavesOutWhatAWholeOpaqueLayerHides() throws {
        scene.layers = [overlay("heat"), overlay("flat")]
        #expect(try run { try $0.gathered().entries.map(\.completeness) } == [.whole])
        scene.layers = [overlay("heat"), overlay("gone")]
        #expect(try run { try $0.gathered().entries.map(\.completeness) } == [.whole, .whole, .failed])
    }

    @Test mutating func preparingCollectsWhatEachLayerSays() throws {
        scene.layers = [overlay("gone")]
        let annotations = try run { try $0.prepared().annotations }
        #expect(annotations.isDegraded && annotations.warnings == ["gone: 1 of 1 tiles missing (no such tile)"])
        scene.base = .transparent
        #expect(#expect(throws: RenderError.self) { try run { try $0.prepared() } }?.kind == .upstream)
    }

    @Test mutating func placingKeepsEveryLayersLabelsClearOfMarkers() throws {
        scene = Scene(camera: Camera(center: Coordinate(latitude: 50, longitude: 10), zoom: 5), width: 400, height: 300)
        let bare = try run { try $0.placed().report.features }
        let town = try #require(bare.first { $0.category == "locality" })
        let view = try run { try $0.framed().viewport }
        var marker = Marker(at: view.point(at: town.position).coordinate)
        marker.style.icon = .named("dot")
        scene.markers = [marker]
        let marked = try run { try $0.placed().report.features }
        #expect(!marked.contains { $0.title == town.title } && marked.last?.type == .marker)
    }

    @Test mutating func paintingGoesFromTheBottomUp() throws {
        scene.layers = [line(.black, width: 20), line(.white)]
        let column = try run { stages in
            let image = try stages.painter().paint(frame: 0)
            return [60, 72, 80].map { image[100, $0] }
        }
        #expect(column == [Color("red"), .black, .white])
    }

    @Test mutating func paintingAFrameOfALoopIsPaintingThatTime() throws {
        let newest = Date(timeIntervalSince1970: 1_700_000_400)
        scene.camera = Camera(center: Coordinate(latitude: 40, longitude: -96), zoom: 4)
        scene.layers = [overlay("demo-radar"), overlay("graticule")]
        scene.timestamp = .hidden
        scene.time = .instant(newest)
        func file(_ painter: MapPainter, _ frame: Int) throws -> [UInt8] {
            try ImageEncoder.encode(painter.paint(frame: frame), as: .png)
        }
        let still = try run { try file($0.painter(), 0) }
        scene.frames = 3
        let frames = try run { stages in
            let painter = try stages.painter()
            return try [1, 0, 2, 0].map { try file(painter, $0) }
        }
        #expect(frames.map { $0 == still } == [false, true, false, true])
    }

    @Test func paintingStopsWhenTheCallerHasLeft() throws {
        let budget = TimeBudget.unlimited
        try run(within: budget) { stages in
            let painter = try stages.painter()
            budget.cancel()
            #expect(throws: Interruption.cancelled) { _ = try painter.paint(frame: 0) }
        }
    }

    @Test func encodingWritesWhatIsPainted() throws {
        let bytes = try run { try Encoding(.png).bytes(of: $0.painter(), in: $0.context) }
        let image = try ImageDecoder.decode(bytes, maxSide: 200)
        #expect(image.width == 200 && image.height == 160 && image[7, 7] == Color("red"))
    }
}
