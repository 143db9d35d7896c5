import Codecs
import Foundation
import HTTPMessages
import MapRenderer
import Scene
import Support

/// Answers requests: a request value in, a response value out.
package final class MapService: Responder {
    /// Roughly, on a server's core.
    private static let secondsPerBodyByte = 60e-9
    private static let secondsPerFile = 0.01
    private static let secondsPerOutlinePoint = 5e-6
    private static let negligibleSeconds = 0.005

    private let renderer: MapRenderer
    private let settings: ServiceSettings
    private let archive: MapArchive
    private let errorReply: ErrorReply

    package init(renderer: MapRenderer, settings: ServiceSettings) {
        self.renderer = renderer
        self.settings = settings
        archive = MapArchive(settings: settings)
        errorReply = ErrorReply(renderer: renderer, settings: settings)
    }

    private var limits: Limits { renderer.settings.limits }

    package var bodyLimit: Int { limits.bodyBytes }

    package func respond(to request: Request, within budget: TimeBudget) -> Response {
        var known: Address?
        do {
            var address = try address(of: request)
            known = address
            try checkForm(of: request, for: address.route)
            let grant = try settings.admit(request, to: address)
            if let plain = try PlainURL(askedFor: request, at: address, settings: settings) { return plain.response }
            address.items = try reading(request, within: budget) { [items = address.items] () throws(Problem) in
                try request.items(after: items, limits: limits)
            }
            known = address
            return try answer(request, at: address, within: budget).limited(by: grant).conditional(on: request)
                .withCommonHeaders()
        } catch {
            return reply(to: request, at: known, with: error)
        }
    }

    package func refuse(_ request: Request, because refusal: Refusal) -> Response {
        // A full queue is no reason to restart the pool, and every reason to look at its figures.
        if refusal == .overloaded, [.health, .metrics].contains(route(of: request)) {
            return respond(to: request, within: .unlimited)
        }
        let problem =
            switch refusal {
            case .overloaded: Problem(RenderError.busy)
            case .timedOut: Problem(RenderError.timedOut)
            case .bodyTooLarge: Problem(status: 413, "The body is larger than the limit of \(bodyLimit) bytes.")
            }
        let address = try? address(of: request)
        // The map may be in nginx's cache, which can serve it however busy the pool is.
        if let address, let plain = try? plainURL(of: request, at: address) { return plain.response }
        return reply(to: request, at: address, with: problem)
    }

    package func kind(of request: Request) -> (route: String, isProbe: Bool) {
        let route = route(of: request)
        return (route?.name ?? "unknown", route?.isProbe == true)
    }

    private func route(of request: Request) -> Route? {
        try? Address(path: request.path, query: [], settings: settings).route
    }

    private func address(of request: Request) throws(Problem) -> Address {
        try Address(path: request.path, query: request.query, settings: settings)
    }

    private func plainURL(of request: Request, at address: Address) throws(Problem) -> PlainURL? {
        guard let plain = try PlainURL(askedFor: request, at: address, settings: settings) else { return nil }
        _ = try settings.admit(request, to: address)
        return plain
    }

    private func checkForm(of request: Request, for route: Route) throws(Problem) {
        guard request.query.count <= limits.queryBytes else {
            let sizes = "The query is \(request.query.count) bytes; the limit is \(limits.queryBytes)."
            throw Problem(status: 414, "\(sizes) Send the parameters by POST.")
        }
        guard route.methods.contains(request.method) else {
            let allowed = route.methods.joined(separator: ", ")
            throw Problem(status: 405, "Use one of \(allowed).", headers: ["Allow": allowed])
        }
    }

    private func answer(_ request: Request, at address: Address, within budget: TimeBudget) throws(Problem) -> Response
    {
        func mapRequest() throws(Problem) -> MapRequest {
            // A small file may unpack to a large one.
            let seconds = address.items.contains { $0.key == "data" } ? Self.secondsPerFile : 0
            return try computing(for: seconds + Double(request.body.count) * Self.secondsPerBodyByte, within: budget) {
                () throws(Problem) in try MapRequest(address, settings: settings)
            }
        }
        func image() throws(Problem) -> Response {
            let wanted = try mapRequest()
            let map = try wanted.render(with: renderer, within: budget)
            MetricsReply.record(map.report)
            return Response(type: wanted.encoding.format.mediaType, body: map.bytes).describing(map.report)
        }
        switch address.route {
        case .map, .look, .streetView, .tile, .view, .google, .mapbox, .mapboxClassic, .mapTiler, .tileServer:
            return try image()
        case .ogc(let service, _):
            let query = OGCQuery(service, at: address, settings: settings)
            switch try query.operation() {
            case .map, .tile: return try image()
            case .legend: return try legend(of: query.legendSource(), like: query.legendScene(), within: budget)
            case .capabilities:
                return try query.capabilities(for: request, at: address, renderer: renderer, within: budget)
            }
        case .tileJSON(let set):
            return try TileSetDescription.response(
                for: set, links: Links(for: request, at: address, keeping: address.items, settings: settings),
                request: MapRequest(set, items: address.items, settings: settings), renderer: renderer, within: budget)
        case .streetViewMetadata:
            return try StreetViewDialect(settings: settings).metadata(
                items: address.items, renderer: renderer, within: budget)
        case .description, .lookDescription:
            let report = try mapRequest().describe(with: renderer, within: budget)
            let seconds = Double(report.outlinePointCount) * Self.secondsPerOutlinePoint
            return try computing(for: seconds, within: budget) {
                Response(json: report.document).describing(report)
            }
        case .layers:
            return Response(json: LayerList(renderer)).cacheable(for: 0)
        case .places:
            return try PlaceList.response(at: address, renderer: renderer, within: budget)
        case .legend(let name):
            return try legend(
                of: name, like: MapRequest(items: address.items, settings: renderer.settings).scene, within: budget)
        case .store:
            let receipt = try archive.add(
                mapRequest(), at: address, renderer: renderer, origin: request.origin, within: budget
            ).receipt
            var response = Response(json: receipt).cacheable(for: 0)
            response.status = 201
            response.headers["Location"] = Response.headerText(receipt.url)
            return response.warning(of: receipt.warnings)
        case .stored(let id, _):
            guard request.method == "DELETE" else { return try archive.response(id: id) }
            try archive.delete(id: id)
            return Response(status: 204)
        case .sign:
            guard let url = try address.value(of: "url") else {
                throw .invalid("url", "url is missing; give the URL to sign.")
            }
            return Response(json: ["url": try settings.access.signer.sign(url.text, expires: nil, settings: settings)])
        case .playground:
            return try Playground.response(to: request, settings: settings)
        case .openAPI:
            return OpenAPI(settings: settings).response.cacheable(for: 300)
        case .metrics:
            return MetricsReply.response(renderer)
        case .readiness where !renderer.hasRoom:
            throw Problem(RenderError.busy)
        case .health, .readiness:
            return Response(type: "text/plain; charset=utf-8", body: Array("ok\n".utf8)).cacheable(for: 0)
        }
    }

    private func reading<Value>(_ request: Request, within budget: TimeBudget, _ read: () throws(Problem) -> Value)
        throws(Problem) -> Value
    {
        try computing(for: Double(request.body.count) * Self.secondsPerBodyByte, within: budget, read)
    }

    /// Reading a large body or writing a long report is work for a core too, so it takes its turn among the maps.
    private func computing<Value>(for seconds: Double, within budget: TimeBudget, _ work: () throws(Problem) -> Value)
        throws(Problem) -> Value
    {
        guard seconds > Self.negligibleSeconds else { return try work() }
        do { return try renderer.scheduler.withTurn(estimate: seconds, within: budget) { _ in try work() } } catch {
            throw error as? Problem ?? Problem(RenderError(wrapping: error))
        }
    }

    private func legend(of name: String, like scene: Scene, within budget: TimeBudget) throws(Problem) -> Response {
        let bytes: [UInt8]?
        do { bytes = try renderer.legend(of: name, like: scene, within: budget) } catch {
            throw error.parameter == "legend" ? Problem(status: 404, error.description) : Problem(error)
        }
        guard let bytes else { throw Problem(status: 404, "The source \(Spelling.quoted(name)) has no legend.") }
        return Response(type: ImageFormat.png.mediaType, body: bytes).cacheable(for: 3600)
    }

    private func reply(to request: Request, at address: Address?, with problem: Problem) -> Response {
        errorReply.response(to: request, at: address, for: problem).withCommonHeaders()
    }
}
