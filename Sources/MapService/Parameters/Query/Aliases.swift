import Support

/// Other spellings of names and keywords.
enum Aliases {
    private static let synonyms = ["opacity": "alpha", "imperial": "us"]

    /// The word with case, dashes and underscores folded away, in the spelling that the docs use.
    static func usual(_ word: String) -> String {
        let folded = Spelling.folded(word)
        if let synonym = synonyms[folded] { return synonym }
        // Searching is slow, and few words could hold either.
        guard folded.utf8.count <= 32, hasUROrTR(folded) else { return folded }
        return folded.replacing("colour", with: "color").replacing("centre", with: "center")
    }

    private static func hasUROrTR(_ word: String) -> Bool {
        var isAfterUOrT = false
        for byte in word.utf8 {
            if isAfterUOrT, byte == UInt8(ascii: "r") { return true }
            isAfterUOrT = byte == UInt8(ascii: "u") || byte == UInt8(ascii: "t")
        }
        return false
    }
}
