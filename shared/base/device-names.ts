/** On Windows such a file name means a device, whatever its extension. */
export const isDeviceName = (name: string): boolean => /^(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?:\.|$)/i.test(name)
