/**
 * For the page's JavaScript engine. By default it lets garbage grow to several times what a large map holds, and each
 * search for leaks would add as much again.
 */
export const V8_FLAGS = '--max-semi-space-size=2 --heap-growing-percent=20'
