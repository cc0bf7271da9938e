# The same image as `make image` writes, for those who have a daemon. packaging/image.sh reads the
# last five lines, so that both ways give one configuration.
FROM debian:12 AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make
WORKDIR /source
COPY . .
RUN make image

FROM scratch
COPY --from=build /source/build/image/root/ /
USER 65532:65532
WORKDIR /data
EXPOSE 8765/tcp
ENTRYPOINT ["/usr/bin/qek"]
CMD ["serve", "--host", "0.0.0.0"]
