extension StringProtocol {
    /// Without the marks of direction, joiners and soft hyphens that come along unseen when text is pasted.
    @inlinable package var visible: String {
        guard !utf8.allSatisfy(Unicode.ASCII.isASCII) else { return String(self) }
        return String(String.UnicodeScalarView(unicodeScalars.filter { $0.properties.generalCategory != .format }))
    }
}
