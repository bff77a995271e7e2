/**
 * The app may ask for its own files and for the real outlines, and nothing else. The built page carries this, and
 * the server also sends it as a header, which is the only way that it reaches a worker. Plot and KaTeX write
 * styles inline.
 */
export const CONTENT_POLICY = [
  "default-src 'self'",
  "connect-src 'self' https://raw.githubusercontent.com/tomfletcher/GeometryOfData/",
  "worker-src 'self' blob:",
  "img-src 'self' data: blob:",
  "media-src 'self' blob:",
  "font-src 'self' data:",
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
