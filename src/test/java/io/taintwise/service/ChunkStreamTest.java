package io.taintwise.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class ChunkStreamTest {
  @Test
  void anEmptyChunkIsNotTheEndAndNeitherIsTheByte255() throws IOException {
    Queue<byte[]> chunks =
        new ArrayDeque<>(List.of(new byte[] {-1, 2}, new byte[0], new byte[] {3, 4}));
    InputStream in =
        new ChunkStream() {
          @Override
          protected ByteBuffer nextChunk() {
            return chunks.isEmpty() ? null : ByteBuffer.wrap(chunks.remove());
          }
        };

    assertThat(in.read()).isEqualTo(255);
    assertThat(in.readNBytes(2)).containsExactly(2, 3);
    assertThat(in.readAllBytes()).containsExactly(4);
    assertThat(in.read()).isEqualTo(-1);
  }
}
