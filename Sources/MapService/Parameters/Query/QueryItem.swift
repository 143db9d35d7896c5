/// One `name=value` of a query or a body. Its value is decoded only when wanted, so that what a mailer appends can
/// never break a map.
package struct QueryItem: Sendable {
    private enum Content {
        case encoded(ArraySlice<UInt8>)
        case text(String)
        case filled(UnfilledValue)
    }

    package let name: String
    /// The name in its usual spelling.
    let key: String
    private let content: Content
    /// Where it stands among the bytes of its query.
    private(set) var place = 0..<0

    package init(name: String, value: String) {
        self.name = name
        key = Aliases.usual(name)
        content = .text(value)
    }

    /// The bytes of a file or a body, in place of a document in the value.
    private(set) var attachment: [UInt8]?

    init(name: String, options: String = "", attachment: [UInt8]) {
        // The pipe keeps a value with no options from counting as empty.
        self.init(name: name, value: options + "|")
        self.attachment = attachment
    }

    init(name: String, filling value: UnfilledValue, attachment: [UInt8]? = nil) {
        self.name = name
        key = Aliases.usual(name)
        content = .filled(value)
        self.attachment = attachment
    }

    private init(pair: ArraySlice<UInt8>) {
        let rawName = pair.prefix { $0 != UInt8(ascii: "=") }
        name = (try? PercentCoding.decode(rawName)) ?? String(decoding: rawName, as: UTF8.self)
        key = Aliases.usual(name)
        content = .encoded(pair[rawName.endIndex...].dropFirst())
        place = pair.indices
    }

    /// The items of a query or a form, in order.
    package static func list(inQuery query: [UInt8]) -> [QueryItem] {
        query.split(separator: UInt8(ascii: "&")).map(withoutEntity).filter { !$0.isEmpty }.map(QueryItem.init)
    }

    package func value() throws(Problem) -> String {
        switch content {
        case .text(let text):
            return text
        case .filled(let value):
            return value.text(of: key)
        case .encoded(let bytes):
            do { return try PercentCoding.decode(bytes) } catch { throw .invalid(name, "\(name) \(error.description)") }
        }
    }

    /// Its value, with the file or the template that it came with.
    func value(as parameter: String) throws(Problem) -> Value {
        var value = Value(try value(), parameter: parameter)
        value.attachment = attachment
        if case .filled(let unfilled) = content { value.unfilled = unfilled }
        return value
    }

    /// The item as `data` reads it. A binary file that was percent-encoded as it is becomes base64, and a mailer's
    /// broken escape stays as it was written.
    var withDataAsText: QueryItem {
        guard case .encoded(let encoded) = content else { return self }
        let bytes = (try? PercentCoding.bytes(in: encoded)) ?? Array(encoded)
        return QueryItem(
            name: name, value: String(validating: bytes, as: UTF8.self) ?? DataValue.text(forBinary: bytes))
    }

    /// Drops what is left of `&amp;` where a URL was copied out of HTML, once or more.
    private static func withoutEntity(_ pair: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        var pair = pair
        let leftovers = ["amp;", "AMP;", "amp%3B", "amp%3b", "#38;", "#038;"]
        while let leftover = leftovers.first(where: { pair.starts(with: $0.utf8) }) {
            pair = pair.dropFirst(leftover.utf8.count)
        }
        return pair
    }
}

extension [QueryItem] {
    /// As a query, with every byte escaped that is not unreserved or in `alsoKept`.
    func query(alsoKept: String = "") throws(Problem) -> String {
        func escaped(_ text: String) -> String {
            PercentCoding.encode(text.utf8) { $0.isUnreservedInURL || alsoKept.utf8.contains($0) }
        }
        return try map { item throws(Problem) in "\(escaped(item.name))=\(escaped(try item.value()))" }
            .joined(separator: "&")
    }

    /// The first value of a parameter that is not empty.
    func value(of key: String) throws(Problem) -> Value? {
        for item in self where item.key == key {
            let value = Value(try item.value(), parameter: key)
            if !value.isBlank { return value }
        }
        return nil
    }
}
