FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q package -Dmaven.test.skip \
    && mkdir /taintwise \
    && tar xzf target/taintwise-*.tar.gz --strip-components=1 -C /taintwise

FROM eclipse-temurin:17-jre
COPY --from=build /taintwise /opt/taintwise
RUN install -d -o 65532 -g 65532 /data
ENV TAINTWISE_CACHE=/tmp/taintwise
USER 65532:65532
# ./data is the default store. The sample policies under /opt/taintwise stay out of force.
WORKDIR /
EXPOSE 8080
ENTRYPOINT ["/opt/taintwise/taintwise"]
CMD ["--help"]
