// Why a file, a paste or a link was not read, in both languages.
export type Details = Record<string, string | number>;
type Wording = (details: Details) => string;

const en = {
  fileTooLarge: ({ limit }) => `It is larger than the limit of ${limit} MB.`,
  fileType: () =>
    "Only .npy, CSV, TSV, PNG and JPEG files can be read. Save a spreadsheet as CSV, or copy its cells.",
  npyMagic: () => "This is not a .npy file. An .npz archive must be unzipped first.",
  npyVersion: ({ version }) => `This is .npy format version ${version}; versions 1 to 3 can be read.`,
  npyHeader: () => "The .npy header is damaged.",
  npyObjects: () => "It holds pickled Python objects. Save a numeric array instead.",
  npyDtype: ({ dtype }) => `The dtype ${dtype} cannot be read. Save booleans, integers or floats.`,
  npyRank: ({ limit }) => `It has more than ${limit} axes.`,
  npyLength: ({ expected, found }) => `Its header promises ${expected} bytes of data, but it holds ${found}.`,
  tableEncoding: () => "The text is not UTF-8. Save it as “CSV UTF-8”.",
  tableEmpty: () => "No rows of numbers were found.",
  tableQuote: ({ line }) => `Line ${line} has a quotation mark out of place.`,
  tableRagged: ({ line, found, expected }) =>
    `Rows differ in length: ${found} on line ${line}, but ${expected} in the first row.`,
  tableBlank: ({ line }) => `Line ${line} has an empty cell. Write nan for a missing value.`,
  tableCell: ({ line, value }) => `Line ${line} holds “${value}”, which is not a plain number.`,
  tableAmbiguous: ({ line, value }) =>
    `In “${value}” on line ${line}, the comma could mark decimals or thousands. Use one decimal mark, and no thousands separator.`,
  printedAbridged: () =>
    "The print leaves values out, where it shows “...”. Print x.tolist() instead, or save a .npy file.",
  printedBroken: () =>
    "This is not one whole printed tensor: a bracket is missing, rows differ in length, or other text is mixed in.",
  imageBroken: () => "The image could not be decoded.",
  imageTooLarge: ({ width, height, limit }) =>
    `The image is ${width}×${height}; the limit is ${limit} pixels.`,
  linkVersion: ({ version }) =>
    `This link has format ${version}, which this copy of opscope cannot read. Update opscope.`,
  linkBroken: () => "This link is damaged or cut short. Ask for it again, in full.",
  linkTooLarge: ({ limit }) => `This link is too large: a link may unpack to ${limit} MB at most.`,
} satisfies Record<string, Wording>;

export type RefusalReason = keyof typeof en;

const zh: Record<RefusalReason, Wording> = {
  fileTooLarge: ({ limit }) => `超过了 ${limit} MB 的大小上限。`,
  fileType: () => "只能读取 .npy、CSV、TSV、PNG 和 JPEG 文件。电子表格请另存为 CSV，或直接复制单元格。",
  npyMagic: () => "这不是 .npy 文件。如果是 .npz，请先解压。",
  npyVersion: ({ version }) => `该文件的 .npy 格式版本为 ${version}，目前只支持 1 至 3。`,
  npyHeader: () => ".npy 文件头已损坏。",
  npyObjects: () => "文件里是 pickle 序列化的 Python 对象，请改存为数值数组。",
  npyDtype: ({ dtype }) => `不支持 ${dtype} 类型，请改存为布尔、整数或浮点类型。`,
  npyRank: ({ limit }) => `维数超过了 ${limit}。`,
  npyLength: ({ expected, found }) => `文件头声明有 ${expected} 字节数据，实际是 ${found} 字节。`,
  tableEncoding: () => "文本不是 UTF-8 编码，请另存为“CSV UTF-8”。",
  tableEmpty: () => "没有找到数据行。",
  tableQuote: ({ line }) => `第 ${line} 行的引号不配对。`,
  tableRagged: ({ line, found, expected }) =>
    `第 ${line} 行有 ${found} 个值，而首个数据行有 ${expected} 个。`,
  tableBlank: ({ line }) => `第 ${line} 行有空单元格，缺失值请写成 nan。`,
  tableCell: ({ line, value }) => `第 ${line} 行的“${value}”不是普通数字。`,
  tableAmbiguous: ({ line, value }) =>
    `第 ${line} 行“${value}”里的逗号可能是小数点，也可能是千位分隔符。请统一小数点写法，并去掉千位分隔符。`,
  printedAbridged: () => "打印结果在“...”处省略了数值。请改为打印 x.tolist()，或保存为 .npy 文件。",
  printedBroken: () => "这不是一个完整的张量打印结果：可能缺少括号、各行长度不同，或夹杂了其他文字。",
  imageBroken: () => "无法解码这张图片。",
  imageTooLarge: ({ width, height, limit }) => `图片尺寸为 ${width}×${height}，超过了 ${limit} 像素的上限。`,
  linkVersion: ({ version }) => `链接的格式版本为 ${version}，当前的 opscope 无法读取，请升级。`,
  linkBroken: () => "链接已损坏或被截断，请重新获取完整链接。",
  linkTooLarge: ({ limit }) => `链接过大：解压后不能超过 ${limit} MB。`,
};

export const REFUSALS = { en, zh };
