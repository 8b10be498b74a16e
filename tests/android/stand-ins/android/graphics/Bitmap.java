package android.graphics;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;

public record Bitmap(BufferedImage image) {
  public enum CompressFormat { JPEG, PNG }

  public static Bitmap decode(byte[] png) throws IOException {
    return new Bitmap(ImageIO.read(new ByteArrayInputStream(png)));
  }

  public static Bitmap createBitmap(Bitmap source, int x, int y, int width, int height) {
    return new Bitmap(source.image.getSubimage(x, y, width, height));
  }

  public boolean compress(CompressFormat format, int quality, OutputStream out) throws IOException {
    return ImageIO.write(image, format.name(), out);
  }

  public int getWidth() { return image.getWidth(); }
  public int getHeight() { return image.getHeight(); }
  public void recycle() {}
}
