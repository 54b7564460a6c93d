/** The last line of a traceback. It captures the exception's class. */
export const ERROR_LINE = /^[ \t]*(?:\w+\.)*(\w*(?:Error|Exception))(?::|$)/m;
