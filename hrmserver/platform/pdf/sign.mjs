import { PDFHexString, PDFName, PDFNumber, PDFString } from '@cantoo/pdf-lib';
import { SignPdf } from '@signpdf/signpdf';
import { DEFAULT_BYTE_RANGE_PLACEHOLDER, Signer } from '@signpdf/utils';
import forge from 'node-forge';
import { Unusable } from './unusable.mjs';

/** @typedef {import('./pdf').Certificate} Certificate */

const { asn1, pki } = forge;

/** Beyond the certificates themselves. */
const SIGNATURE_BYTES = 4096;

/** @param {forge.pki.Certificate} certificate */
const derOf = (certificate) =>
  Buffer.from(asn1.toDer(pki.certificateToAsn1(certificate)).getBytes(), 'binary');

/**
 * A file's check value takes the password as UTF-16, and AES takes it as UTF-8. The library has one
 * spelling for both, so the second try leaves the check out. An empty password may be none at all.
 * @param {Certificate} certificate
 */
function bagsOf({ bytes, password }) {
  const tries = [
    { parts: 3, spelling: password },
    { parts: 2, spelling: password ? forge.util.encodeUtf8(password) : undefined },
  ];
  for (const { parts, spelling } of tries) {
    try {
      const read = asn1.fromDer(Buffer.from(bytes).toString('binary'), false);
      read.value = read.value.slice(0, parts);
      return forge.pkcs12
        .pkcs12FromAsn1(read, false, spelling)
        .safeContents.flatMap(({ safeBags }) => safeBags);
    } catch {
      continue;
    }
  }
  throw new Unusable('certificate');
}

/** @param {Certificate} certificate */
function open(certificate) {
  const bags = bagsOf(certificate);
  const key = bags.find((bag) => bag.key)?.key;
  const chain = bags.flatMap(({ cert }) => cert ?? []);
  const own = chain.find(({ publicKey }) => 'n' in publicKey && key?.n.equals(publicKey.n));
  if (!key || !own) throw new Unusable('key');
  return { key, own, chain };
}

/**
 * @param {Certificate} certificate
 * @returns The one that belongs to its key, as DER.
 */
export const ownCertificate = (certificate) => derOf(open(certificate).own);

/**
 * The library reads a UTF-8 name as bytes and would encode those again, so that a Chinese issuer no
 * longer matched its certificate.
 * @param {forge.pki.CertificateField} field
 */
function decoded(field) {
  const isUtf8 = Number(field.valueTagClass) === asn1.Type.UTF8;
  return isUtf8 ? { ...field, value: forge.util.decodeUtf8(String(field.value)) } : field;
}

class CertificateSigner extends Signer {
  /** @param {ReturnType<typeof open>} opened */
  constructor(opened) {
    super();
    this.opened = opened;
  }

  /**
   * @override
   * @param {Buffer} content
   * @param {Date} [time]
   */
  async sign(content, time) {
    const { key, own, chain } = this.opened;
    const signed = forge.pkcs7.createSignedData();
    signed.content = forge.util.createBuffer(content.toString('binary'));
    for (const certificate of chain) signed.addCertificate(certificate);
    const issuer = { ...own.issuer, attributes: own.issuer.attributes.map(decoded) };
    signed.addSigner({
      key,
      certificate: { ...own, issuer },
      digestAlgorithm: String(pki.oids.sha256),
      authenticatedAttributes: [
        { type: String(pki.oids.contentType), value: pki.oids.data },
        { type: String(pki.oids.signingTime), value: time?.toISOString() },
        { type: String(pki.oids.messageDigest) },
      ],
    });
    signed.sign({ detached: true });
    return Buffer.from(asn1.toDer(signed.toAsn1()).getBytes(), 'binary');
  }
}

/**
 * Adds an unseen signature field, and signs the whole file into it.
 * @param {import('@cantoo/pdf-lib').PDFDocument} document
 * @param {NonNullable<import('./pdf').Stamping['signature']>} signature
 */
export async function saveSigned(document, { certificate, reason, time }) {
  const opened = open(certificate);
  const room = opened.chain.reduce((sum, one) => sum + derOf(one).length, SIGNATURE_BYTES);
  const { context, catalog } = document;
  const page = document.getPage(0);
  const unknown = PDFName.of(DEFAULT_BYTE_RANGE_PLACEHOLDER);
  const value = context.obj({
    Type: 'Sig',
    Filter: 'Adobe.PPKLite',
    SubFilter: 'adbe.pkcs7.detached',
    ByteRange: [0, unknown, unknown, unknown],
    Contents: PDFHexString.of('00'.repeat(room)),
    Reason: PDFHexString.fromText(reason),
    M: PDFString.fromDate(time),
  });
  const field = context.register(
    context.obj({
      Type: 'Annot',
      Subtype: 'Widget',
      FT: 'Sig',
      T: PDFString.of(`Seal${time.getTime()}`),
      V: context.register(value),
      Rect: [0, 0, 0, 0],
      F: 132,
      P: page.ref,
    }),
  );
  page.node.addAnnot(field);
  const form = catalog.getOrCreateAcroForm();
  form.addField(field);
  form.dict.set(PDFName.of('SigFlags'), PDFNumber.of(3));
  // Outside object streams, where the room for the signature can be found and filled.
  const manner = {
    useObjectStreams: false,
    updateFieldAppearances: false,
    objectsPerTick: Infinity,
  };
  return new SignPdf().sign(await document.save(manner), new CertificateSigner(opened), time);
}
