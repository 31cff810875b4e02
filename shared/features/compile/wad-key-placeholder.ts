/** The `wad` value of a compiled copy, until the host replaces it with the WADs that it has put beside the copy. */
export const WAD_KEY_PLACEHOLDER = '<WADs of the compile>'
