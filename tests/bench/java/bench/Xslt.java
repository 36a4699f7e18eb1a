package bench;

import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;

/** Sorts and rewrites a document with Xalan. */
final class Xslt implements Workloads.Round {
  private static final String SHEET =
      "<xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>"
      + "<xsl:template match='/'><list><xsl:for-each select='//row'><xsl:sort select='@key'/>"
      + "<item at='{position()}'>"
      + "<xsl:value-of select='concat(name,translate(@key,\"12\",\"ab\"))'/>"
      + "</item></xsl:for-each></list></xsl:template></xsl:stylesheet>";

  private final Templates templates;
  private final String document;
  private final int times;

  Xslt(int times) throws TransformerException {
    this.times = times;
    templates =
        TransformerFactory.newInstance("org.apache.xalan.processor.TransformerFactoryImpl", null)
            .newTemplates(new StreamSource(new StringReader(SHEET)));
    StringBuilder rows = new StringBuilder("<rows>");
    for (int i = 0; i < 500; i++) {
      rows.append(String.format("<row key='%d'><name>name%d</name></row>", i * 7919 % 1000, i));
    }
    document = rows.append("</rows>").toString();
  }

  @Override
  public long run() throws TransformerException {
    long total = 0;
    for (int i = 0; i < times; i++) {
      StringWriter out = new StringWriter();
      templates.newTransformer().transform(
          new StreamSource(new StringReader(document)), new StreamResult(out));
      total += out.toString().hashCode();
    }
    return total;
  }
}
