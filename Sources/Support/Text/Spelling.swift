/// Matches keywords as people type them, and suggests the one they meant.
package enum Spelling {
    /// The form in which `hard-light`, `hard_light` and `hardLight` are equal.
    package static func folded(_ word: String) -> String {
        // Every option of every marker passes through here, so ASCII is kept clear of the Unicode tables.
        var word = word
        if word.withUTF8({ $0.allSatisfy { (97...122).contains($0) } }) { return word }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(16)
        for byte in word.utf8 where byte != UInt8(ascii: "-") && byte != UInt8(ascii: "_") && byte != 32 {
            bytes.append((65...90).contains(byte) ? byte | 32 : byte)
        }
        let text = String(decoding: bytes, as: UTF8.self)
        return bytes.allSatisfy { $0 < 128 } ? text : text.visible.lowercased()
    }

    package static func match<Keyword: CaseIterable & RawRepresentable<String>>(_ word: String) -> Keyword? {
        let wanted = folded(word)
        return Keyword(rawValue: word) ?? Keyword.allCases.first { folded($0.rawValue) == wanted }
    }

    /// The known word that `word` is most likely a slip for.
    package static func nearest(to word: String, in known: some Sequence<String>) -> String? {
        let typed = Array(folded(String(word.prefix(64))).utf8.prefix(64))
        let ranked = known.map { (distance: distance(typed, Array(folded($0).utf8)), word: $0) }
        guard let best = ranked.min(by: <), best.distance <= (typed.count + 1) / 3 else { return nil }
        return best.word
    }

    /// A sentence that ends an error message: the nearest known word, or else the choices.
    package static func advice(for word: String, among known: [String]) -> String {
        if let nearest = nearest(to: word, in: known) { return "Did you mean '\(nearest)'?" }
        guard !known.isEmpty else { return "There are none to choose from." }
        return "Use one of: \(known.prefix(40).joined(separator: ", "))\(known.count > 40 ? ", …" : ".")"
    }

    /// A user's text, short and on one line, for quoting in a message.
    package static func quoted(_ text: some StringProtocol) -> String {
        let scalars = text.unicodeScalars.prefix(61).map { $0.properties.generalCategory == .control ? "\u{FFFD}" : $0 }
        return "'\(String(String.UnicodeScalarView(scalars.prefix(60))))\(scalars.count > 60 ? "…" : "")'"
    }

    /// Edit distance, with a swap of neighbours as one edit.
    private static func distance(_ left: [UInt8], _ right: [UInt8]) -> Int {
        var (older, previous) = ([Int](), Array(0...right.count))
        for (row, letter) in left.enumerated() {
            var current = [row + 1]
            for (column, other) in right.enumerated() {
                var cost = min(previous[column + 1], current[column], previous[column] - (letter == other ? 1 : 0)) + 1
                if row > 0, column > 0, letter == right[column - 1], left[row - 1] == other {
                    cost = min(cost, older[column - 1] + 1)
                }
                current.append(cost)
            }
            (older, previous) = (previous, current)
        }
        return previous[right.count]
    }
}
