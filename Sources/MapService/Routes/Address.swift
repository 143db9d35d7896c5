/// A URL's path and query, taken apart.
package struct Address: Sendable {
    private(set) var route: Route
    /// The query's items, up to a signature. What follows one has no effect, so mailers may append what they like.
    var items: [QueryItem]
    /// What a WMS or WMTS client has put after the signature of the service's address, where that names no request.
    private(set) var clientItems: [QueryItem] = []
    /// Of a view: all that follows its signature.
    private(set) var unsignedItems: [QueryItem] = []
    /// The value of `sig`.
    var signature: String?
    /// Where the signature that ends `items` stands in the query.
    let signaturePlace: Range<Int>?
    /// The path as signatures cover it: decoded, and without the prefix.
    let signedPath: String

    /// A proxy may or may not have taken `prefix` off the path.
    init(path: [UInt8], query: [UInt8], settings: ServiceSettings) throws(Problem) {
        try self.init(path: path, query: query, prefix: settings.pathPrefix, access: settings.access)
    }

    private init(path: [UInt8], query: [UInt8], prefix: [String], access: AccessPolicy) throws(Problem) {
        var segments: [String] = []
        for segment in path.split(separator: UInt8(ascii: "/")) {
            do { segments.append(try PercentCoding.decode(segment, plusIsSpace: false)) } catch {
                throw .invalid(nil, "The path \(error.description)")
            }
        }
        // The prefix may itself look like a route, as /maps does.
        let shortened = Array(segments.dropFirst(prefix.count))
        if !prefix.isEmpty, segments.starts(with: prefix),
            (try? Route(segments: shortened)) != nil || (try? Route(segments: segments)) == nil
        {
            segments = shortened
        }
        route = try Route(segments: segments)
        signedPath = route.sharedPath ?? "/" + segments.joined(separator: "/")

        let all = QueryItem.list(inQuery: route.namesItsImage ? Self.mendingSecondMark(in: query) : query)
        items = Array(all.prefix { [route] in !access.isSignature($0, on: route) })
        let last = all.dropFirst(items.count).first
        signaturePlace = last?.place
        if let last, last.key == "sig" {
            signature = (try? last.value()) ?? ""
        } else {
            signature = nil
        }
        if case .view = route { unsignedItems = Array(all.dropFirst(items.count + 1)) }
        if case .ogc(let service, _) = route, isServiceAddress {
            clientItems = all.dropFirst(items.count).filter { service.keys.contains($0.key) }
        }
    }

    /// Whether its own items name no request, so that their signature serves all that a client goes on to make.
    var isServiceAddress: Bool { !items.contains { $0.key == "request" } }

    /// All parameters of a WMS or WMTS request. The first of a name counts, so what is signed stays as it is.
    var serviceItems: [QueryItem] {
        guard case .ogc(_, let parameters) = route, signature == nil || isServiceAddress else { return items }
        let inPath = parameters.map { QueryItem(name: $0, value: $1) }
        return signature == nil ? inPath + items : items + inPath + clientItems
    }

    /// Some mailers append their parameters with a `?`, even where there is one already.
    private static func mendingSecondMark(in query: [UInt8]) -> [UInt8] {
        query.map { $0 == UInt8(ascii: "?") ? UInt8(ascii: "&") : $0 }
    }

    /// From a URL, a path with a query, or a bare query, which stands for `/map.png`.
    package init(typed text: String, settings: ServiceSettings) throws(Problem) {
        let parts = Self.split(text)
        // A tile template is signed like any of its tiles.
        let path = (parts.path ?? "/map.png").replacing("{z}/{x}/{y}", with: "0/0/0").replacing("{r}", with: "")
        // The server that a URL was copied from may have a prefix that this configuration does not know.
        let segments = path.split(separator: "/").map(String.init)
        let isPrefixed =
            ["map.", "look."].contains { segments.last?.hasPrefix($0) == true }
            && (try? Route(segments: segments)) == nil
        let prefix = isPrefixed ? Array(segments.dropLast()) : settings.pathPrefix
        try self.init(path: Array(path.utf8), query: Array(parts.query.utf8), prefix: prefix, access: settings.access)
    }

    static func split(_ typed: String) -> (origin: Substring, path: Substring?, query: Substring) {
        let text = typed.trimmed
        // A pattern is compiled at each use, which a batch of plain queries need not pay for.
        let mayHaveOrigin = text.utf8.first { ":=".utf8.contains($0) } == UInt8(ascii: ":")
        let origin =
            mayHaveOrigin ? text.prefixMatch(of: /(?i:https?):\/\/[^\/?]*|[\w.-]+:[0-9]+(?=\/)/)?.output ?? "" : ""
        let rest = text.dropFirst(origin.count)
        // In a bare query, a `?` after the first `=` belongs to a value.
        let head = rest.prefix { $0 != "?" }
        if !rest.hasPrefix("/"), head.contains("=") { return (origin, nil, rest) }
        return (origin, head.isEmpty ? nil : head, rest[head.endIndex...].dropFirst())
    }

    /// The value of a parameter that the service reads itself.
    func value(of name: String) throws(Problem) -> Value? {
        try items.value(of: name)
    }

    /// With the files that `data=@FILE` and its like name read in. For the command line only.
    package func readingFiles() throws(Problem) -> Address {
        var address = self
        address.items = try items.map { item throws(Problem) in try item.readingFile() }
        return address
    }

    /// The route and its items, as `init(typed:)` reads them.
    package func typed() throws(Problem) -> String {
        let path = PercentCoding.encode(signedPath.utf8.dropFirst()) { $0.isUnreservedInURL || $0 == UInt8(ascii: "/") }
        return "\(path)?\(try items.query())"
    }

    package var wantsDescription: Bool { route == .description || route == .lookDescription }

    /// A map's address as `POST /maps` would get it, so that it takes that route's parameters too.
    package var forStoring: Address {
        var address = self
        switch route {
        case .map(let format): address.items.append(QueryItem(name: "format", value: format.rawValue))
        case .look(let format):
            address.items += [
                QueryItem(name: "look", value: "true"), QueryItem(name: "format", value: format.rawValue),
            ]
        default: return self
        }
        address.route = .store
        return address
    }
}
